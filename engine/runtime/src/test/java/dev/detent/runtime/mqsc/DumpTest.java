package dev.detent.runtime.mqsc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.mqsc.Dump;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Form;
import dev.detent.wire.admin.Schema;
import dev.detent.wire.admin.SystemObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DumpTest {
    private static final List<Subject> KINDS = List.of(
            Subject.QUEUE,
            Subject.ALIAS,
            Subject.MODEL,
            Subject.REMOTE,
            Subject.TOPIC,
            Subject.PROCESS,
            Subject.CHANNEL,
            Subject.SUBSCRIPTION);
    private static final List<String> ODD = List.of(
            "a",
            "B",
            "'",
            "''",
            " ",
            "      ",
            "+",
            "-",
            "*",
            ";",
            ",",
            "(",
            ")",
            "\\",
            "\"",
            "/",
            "é",
            "\uD83D\uDE00",
            "\u202E",
            "\u2028",
            "\uFEFF",
            "\uFFFD",
            "\u00A0");

    static IntStream seeds() {
        return IntStream.range(0, 25);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void recreatesAnyConfiguration(int seed) throws IOException {
        try (Console original = new Console();
                Console copy = new Console()) {
            original.engine.administrator().executeAll(new Tinkerer(new Random(seed)).commands());
            String dump = original.dump(seed % 5 == 0);

            copy.succeeds(dump);

            assertThat(configuration(copy)).hasSizeGreaterThan(40).isEqualTo(configuration(original));
            assertThat(copy.dump(seed % 5 == 0)).isEqualTo(dump);
            copy.succeeds(dump);
            assertThat(configuration(copy)).isEqualTo(configuration(original));
            assertThat(dump.lines()).allMatch(line -> line.length() <= 120);
        }
    }

    @Test
    void writesOnlyWhatDiffersFromANewEngine() throws IOException {
        try (Console console = new Console()) {
            console.succeeds("""
                    DEFINE QLOCAL('early') NOSHARE
                    ALTER QLOCAL(SYSTEM.DEFAULT.LOCAL.QUEUE) MAXDEPTH(5)
                    ALTER QMGR DESCR('It''s')
                    """);

            assertThat(console.dump(false)).isEqualTo("""
                    * The configuration of a Detent engine. Load it with: detent mqsc < FILE

                    ALTER QLOCAL('SYSTEM.DEFAULT.LOCAL.QUEUE') +
                       MAXDEPTH(5)

                    DEFINE QLOCAL('early') +
                       MAXDEPTH(NOLIMIT) +
                       NOSHARE +
                       REPLACE

                    ALTER QMGR +
                       DESCR('It''s')
                    """);
        }
    }

    /** Straight from the engine, so that a fault which both dumps share still shows. */
    private static List<Map<String, String>> configuration(Console console) throws IOException {
        List<Map<String, String>> all = new ArrayList<>();
        List<Subject> subjects = new ArrayList<>(KINDS);
        subjects.add(Subject.ENGINE);
        for (Subject subject : subjects) {
            for (Map<String, String> row : console.engine.administrator().execute(AdminCommand.display(subject, "*"))) {
                Map<String, String> kept = new HashMap<>();
                kept.put(subject.name(), row.values().iterator().next());
                Schema.attributesOf(subject).forEach(attribute -> kept.put("." + attribute, attribute.in(row)));
                all.add(kept);
            }
        }
        return all;
    }

    /** Makes random commands, of which the engine refuses some. */
    private static final class Tinkerer {
        private static final List<Attribute> NEEDED = List.of(Attribute.TOPICSTR, Attribute.CONNAME, Attribute.XMITQ);
        private static final List<Attribute> NEVER_DUMPED = List.of(Attribute.TOPICOBJ);
        private final Random random;
        private final List<AdminCommand> commands = new ArrayList<>();
        private final List<String> queues = new ArrayList<>(List.of(""));

        Tinkerer(Random random) {
            this.random = random;
        }

        List<AdminCommand> commands() {
            for (int i = 0; i < 100; i++) {
                SystemObject system = any(List.of(SystemObject.values()));
                switch (random.nextInt(10)) {
                    case 0, 1 -> add(Verb.ALTER, system.subject(), system.objectName());
                    case 2 -> add(Verb.ALTER, Subject.ENGINE, "");
                    default -> add(Verb.DEFINE, any(KINDS), text(1000) + i + text(10));
                }
            }
            return commands;
        }

        private void add(Verb verb, Subject subject, String name) {
            Map<String, String> attributes = new HashMap<>();
            if (subject == Subject.CHANNEL) {
                attributes.put(Attribute.CHLTYPE.name(), valueOf(Attribute.CHLTYPE));
            }
            for (Attribute attribute : Schema.attributesOf(subject, attributes)) {
                boolean needed = NEEDED.contains(attribute);
                if (needed ? verb == Verb.DEFINE : !NEVER_DUMPED.contains(attribute) && random.nextInt(4) == 0) {
                    attributes.putIfAbsent(attribute.name(), valueOf(attribute));
                }
            }
            if (subject == Subject.QUEUE && verb == Verb.DEFINE) {
                queues.add(name);
            }
            commands.add(new AdminCommand(verb, subject, name, attributes));
        }

        private String valueOf(Attribute attribute) {
            Form form = attribute.form();
            if (attribute == Attribute.SELECTOR) {
                return "note =\t'" + text(3000).replace("'", "''") + "'";
            }
            if (attribute == Attribute.CONNAME) {
                return "a(1), b";
            }
            if (attribute == Attribute.SSLCIPH) {
                return "ANY_TLS13";
            }
            if (attribute == Attribute.SSLPEER) {
                return "CN=O'Neil*, O=Bank";
            }
            if (attribute == Attribute.DEST) {
                return any(queues);
            }
            return switch (form.kind()) {
                case CHOICE, FLAG -> any(form.words());
                case TEXT, NAME -> text((int) form.most());
                case NUMBER ->
                    !form.words().isEmpty() && random.nextBoolean()
                            ? form.words().get(0)
                            : Long.toString(random.nextLong(form.least(), form.most() + 1));
            };
        }

        private String text(int most) {
            int length = random.nextInt(random.nextBoolean() ? 8 : most - 6);
            StringBuilder text = new StringBuilder();
            while (text.length() < length) {
                text.append(random.nextInt(200) == 0 && text.length() + 250 < length ? " ".repeat(250) : any(ODD));
            }
            return text.toString();
        }

        private <T> T any(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }

    @Test
    void readsEachRowAFewTimesHoweverManyThereAre() throws IOException {
        int queues = 300;
        AtomicInteger reads = new AtomicInteger();
        try (Console console = new Console()) {
            Administrator engine = console.engine.administrator();
            // These names come before those of the default objects.
            engine.executeAll(IntStream.range(0, queues)
                    .mapToObj(i -> new AdminCommand(AdminCommand.Verb.DEFINE, Subject.QUEUE, "A" + i, Map.of()))
                    .toList());
            Administrator watched = commands -> engine.exchange(commands).stream()
                    .map(result -> new AdminResult(
                            result.rows().stream()
                                    .map(row -> countingNames(row, reads))
                                    .toList(),
                            result.refusal(),
                            result.resumeAt()))
                    .toList();

            Dump.write(watched, false, line -> {});
        }

        assertThat(reads).hasValueBetween(queues, 30 * queues);
    }

    /** A row's name is its first value. */
    private static Map<String, String> countingNames(Map<String, String> row, AtomicInteger reads) {
        return new LinkedHashMap<>(row) {
            @Override
            public Collection<String> values() {
                reads.incrementAndGet();
                return super.values();
            }
        };
    }
}
