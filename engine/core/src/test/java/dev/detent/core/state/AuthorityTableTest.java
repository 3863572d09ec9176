package dev.detent.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.core.journal.Change.Authority;
import dev.detent.wire.admin.Entity;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Right;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuthorityTableTest {
    private static final Entity GROUP = new Entity(Entity.Kind.GROUP, "apps");

    @ParameterizedTest
    @CsvSource(textBlock = """
            A.?D,    A.CD,    A.D
            A.?D,    A.😀D,   A..D
            A.*.C,   A.B.C,   A.C
            A.*,     A.B,     A.B.C
            A.B*.C,  A.B.C,   A.B.X.C
            A*B*C,   ABBXC,   ABCX
            *,       orders,  a.b
            A.**,    A,       AB
            A.**,    A.B.C,   B.A
            **.C,    C,       C.D
            A.**.C,  A.C,     A
            A.**.C,  A.X.Y.C, A.X.YC
            """)
    void aProfileMatchesAsInMq(String profile, String match, String other) {
        assertThat(new NamePattern(profile).matches(match)).isTrue();
        assertThat(new NamePattern(profile).matches(other)).isFalse();
    }

    @Test
    void onlyTheMostSpecificProfileCounts() {
        List<String> order = List.of(
                "AB.CD", "AB.C?", "AB.C*", "AB.?D", "AB.*D", "AB.*", "AB.*.**", "AB.**", "A?.CD", "*.CD", "**.CD",
                "**");
        AuthorityTable authorities = new AuthorityTable();
        for (int i = 0; i < order.size(); i++) {
            authorities.apply(new Authority(
                    GROUP,
                    ObjectType.QUEUE,
                    order.get(i),
                    Set.of(List.of(Right.values()).get(i))));
        }

        for (int i = 0; i < order.size(); i++) {
            assertThat(authorities.rightsOn(GROUP, ObjectType.QUEUE, "AB.CD"))
                    .as(order.get(i))
                    .containsExactly(List.of(Right.values()).get(i));
            authorities.apply(new Authority(GROUP, ObjectType.QUEUE, order.get(i), null));
        }
        assertThat(authorities.size()).isZero();
    }

    @Test
    void aWildcardIsGrantedOnlyIfEachTopicThatItMatchesIs() {
        Random random = new Random(10);
        int granted = 0;
        for (int round = 0; round < 3000; round++) {
            AuthorityTable authorities = new AuthorityTable();
            for (int i = 0; i < 4; i++) {
                String profile = random.nextInt(6) == 0 ? "**" : name(random, "a", "b", "a.b", "*", "a*", "?");
                authorities.apply(new Authority(
                        GROUP, ObjectType.TOPICSTR, profile, random.nextInt(3) > 0 ? Set.of(Right.SUB) : Set.of()));
            }
            String pattern = name(random, "a", "b", "ab", "+", "#") + "/#";
            boolean allowed = !authorities
                    .rightsOnTopic(GROUP, TopicTree.pathOf(pattern), true)
                    .isEmpty();
            for (int i = 0; allowed && i < 30; i++) {
                String topic = name(random, "a", "b", "ab", "a.b");
                if (TopicTree.matcherOf(pattern).test(topic)) {
                    granted++;
                    assertThat(authorities.rightsOnTopic(GROUP, TopicTree.pathOf(topic), false))
                            .as(
                                    "%s by %s with %s",
                                    topic, pattern, authorities.all().toList())
                            .isNotEmpty();
                }
            }
        }
        assertThat(granted).isGreaterThan(1000);
    }

    private static String name(Random random, String... levels) {
        return Stream.generate(() -> levels[random.nextInt(levels.length)])
                .limit(1 + random.nextInt(3))
                .collect(Collectors.joining("/"));
    }
}
