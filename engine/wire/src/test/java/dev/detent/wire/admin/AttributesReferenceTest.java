package dev.detent.wire.admin;

import static java.util.stream.Collectors.joining;

import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.ReferencePage;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AttributesReferenceTest {
    @Test
    void thePageEndsWithEveryAttribute() throws IOException {
        ReferencePage.endsWithTable(
                "attributes.md",
                "| Attribute | Of | Default | Form | Meaning |",
                Stream.of(Attribute.values()).map(AttributesReferenceTest::row));
    }

    private static String row(Attribute attribute) {
        String subjects = Stream.of(Subject.values())
                .filter(subject -> Schema.attributesOf(subject).contains(attribute))
                .map(subject -> subject.label().split(" ", 2)[0])
                .collect(joining(", "));
        String usual = attribute.in(Map.of());
        return "| `%s` | %s | %s | %s | %s |\n"
                .formatted(
                        attribute,
                        subjects,
                        usual.isEmpty() ? "blank" : "`" + usual + "`",
                        attribute.form().describe(),
                        attribute.meaning());
    }
}
