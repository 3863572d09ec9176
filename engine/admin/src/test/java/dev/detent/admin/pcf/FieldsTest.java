package dev.detent.admin.pcf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.mqsc.Compatibility;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Schema;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FieldsTest {
    private static final Set<Attribute> UNKNOWN_TO_MQ =
            Set.of(Attribute.STRICTORD, Attribute.EXPQNAME, Attribute.RETAGE, Attribute.RETSIZE);

    @ParameterizedTest
    @CsvSource({
        "QUEUE, QUEUE",
        "QUEUE, ALIAS",
        "QUEUE, MODEL",
        "QUEUE, REMOTE",
        "ENGINE, ENGINE",
        "TOPIC, TOPIC",
        "PROCESS, PROCESS"
    })
    void everyAttributeAndEachOfItsWordsHasANumber(Kind kind, Subject subject) {
        for (Attribute attribute : Schema.attributesOf(subject)) {
            List<Field> fields = Fields.of(kind).stream()
                    .filter(field -> field.key().equals(attribute.name()))
                    .toList();
            assertThat(fields).as(attribute.name()).hasSize(UNKNOWN_TO_MQ.contains(attribute) ? 0 : 1);
            for (Field field : fields) {
                assertThat(field.words().values())
                        .containsExactlyInAnyOrderElementsOf(attribute.form().words());
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void noNumberHasTwoMeanings(Kind kind) {
        assertThat(Fields.of(kind))
                .extracting(Field::id)
                .doesNotHaveDuplicates()
                .startsWith(kind.nameId);
    }

    @Test
    void mqscHasAVerdictOnEveryParameterThatOnlyMqHas() {
        List<Field> onlyInMq = Fields.ALL.stream()
                .dropWhile(field -> !field.constant().equals("MQIA_DEF_PERSISTENCE"))
                .toList();

        assertThat(onlyInMq).isNotEmpty();
        assertThat(onlyInMq.stream()
                        .flatMap(field -> field.kinds().stream()
                                .map(kind -> kind == Kind.QUEUE ? Subject.QUEUE : kind.subject)
                                .filter(subject -> Compatibility.judge(subject, field.key(), sample(field)) == null)
                                .map(subject -> subject + " " + field.key())))
                .isEmpty();
    }

    private static String sample(Field field) {
        String word = field.shape() == Field.Shape.CHOICE
                ? new TreeMap<>(field.words()).lastEntry().getValue()
                : "1";
        return word.equals(field.key()) ? null : word;
    }
}
