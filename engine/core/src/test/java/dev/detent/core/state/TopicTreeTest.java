package dev.detent.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.core.index.Footprint;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.wire.Address;
import dev.detent.wire.Source;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TopicTreeTest {
    private static final List<String> LEVELS = List.of("a", "b", "", "a+", "#b");
    private static final List<String> PATTERN_LEVELS = List.of("a", "b", "", "a+", "#b", "+", "+", "#", "#");

    private final Catalog catalog = new Catalog(new Footprint());
    private final TreeMap<Long, String> patterns = new TreeMap<>();

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void agreesWithANaiveMatcherAsSubscriptionsComeAndGo(long seed) {
        Random random = new Random(seed);
        int matches = 0;
        for (long step = 1; step <= 2000; step++) {
            Long old = patterns.ceilingKey(random.nextLong(step));
            if (old != null && random.nextInt(10) < (step / 200 % 2 == 0 ? 3 : 8)) {
                catalog.remove(catalog.get(old));
                patterns.remove(old);
            } else {
                subscribe(step, name(PATTERN_LEVELS, random));
            }
            String topic = name(LEVELS, random);
            List<Long> expected = patterns.keySet().stream()
                    .filter(id -> matches(levelsOf(patterns.get(id)), levelsOf(topic)))
                    .toList();
            assertThat(reached(Address.topic(topic))).as(topic).containsExactlyInAnyOrderElementsOf(expected);
            matches += expected.size();
        }
        assertThat(matches).isGreaterThan(2000);
    }

    @Test
    void noWildcardReachesATemporaryTopic() {
        subscribe(1, "#");
        assertThat(reached(Address.topic("a"))).containsExactly(1L);
        assertThat(reached(new Address(Address.Kind.TEMPORARY_TOPIC, "a"))).isEmpty();
    }

    @Test
    void aPatternThatWouldMakeANaiveMatcherBranchForEverIsMatched() {
        subscribe(1, "#/a/".repeat(250) + "b");
        assertThat(reached(Address.topic("a/".repeat(500) + "c"))).isEmpty();
        assertThat(reached(Address.topic("a/".repeat(500) + "b"))).containsExactly(1L);
    }

    private void subscribe(long id, String pattern) {
        catalog.define(new Change.Subscribed(
                id, Source.of(Address.topic(pattern), null, false), "owner", Profile.of(Map.of(), 0)));
        patterns.put(id, pattern);
    }

    private List<Long> reached(Address topic) {
        return catalog.subscriptionsTo(topic).stream()
                .map(each -> each.queue().id())
                .toList();
    }

    private static String name(List<String> levels, Random random) {
        return String.join(
                "/",
                random.ints(random.nextInt(1, 5), 0, levels.size())
                        .mapToObj(levels::get)
                        .toList());
    }

    private static List<String> levelsOf(String name) {
        return List.of(name.split("/", -1));
    }

    private static boolean matches(List<String> pattern, List<String> topic) {
        if (pattern.isEmpty()) {
            return topic.isEmpty();
        }
        String first = pattern.get(0);
        if (first.equals("#")) {
            return matches(rest(pattern), topic) || (!topic.isEmpty() && matches(pattern, rest(topic)));
        }
        return !topic.isEmpty()
                && (first.equals("+") || first.equals(topic.get(0)))
                && matches(rest(pattern), rest(topic));
    }

    private static List<String> rest(List<String> levels) {
        return levels.subList(1, levels.size());
    }
}
