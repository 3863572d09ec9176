package dev.detent.admin.mqsc;

import static dev.detent.wire.Names.quoted;

import dev.detent.admin.mqsc.syntax.ScriptReader;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Form;
import dev.detent.wire.admin.Schema;
import dev.detent.wire.admin.SystemObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Writes an engine's configuration as the MQSC that recreates it. */
public final class Dump {
    /** Subscriptions come last, since they name topics and queues. */
    private static final List<Noun> ORDER = List.of(
            Noun.PROCESS, Noun.QLOCAL, Noun.QMODEL, Noun.TOPIC, Noun.QREMOTE, Noun.QALIAS, Noun.CHANNEL, Noun.SUB);

    private static final String INDENT = "   ";
    private static final int WIDTH = 100;

    private final Consumer<String> out;
    private final boolean everything;
    private final Map<Noun, List<Map<String, String>>> objects = new EnumMap<>(Noun.class);
    private final Map<SystemObject, Map<String, String>> systemRows = new EnumMap<>(SystemObject.class);

    private Dump(Consumer<String> out, boolean everything) {
        this.out = out;
        this.everything = everything;
    }

    /**
     * Reads all of the configuration, and only then writes.
     *
     * @param everything whether to write also what is as in a new engine
     * @param out takes each line, without its end
     */
    public static void write(Administrator engine, boolean everything, Consumer<String> out) throws IOException {
        Dump dump = new Dump(out, everything);
        Map<String, String> manager =
                engine.execute(AdminCommand.display(Noun.QMGR.subject, "")).get(0);
        for (Noun noun : ORDER) {
            dump.objects.put(
                    noun,
                    engine.execute(AdminCommand.display(noun.subject, "*")).stream()
                            .filter(row -> !"TEMPDYN".equals(row.get("DEFTYPE")) || noun != Noun.QLOCAL)
                            .filter(row -> !Form.NO.equals(row.get("DURABLE")))
                            .sorted(Comparator.comparing(Dump::nameOf).thenComparing(Attribute.CLIENTID::in))
                            .toList());
        }
        List<Map<String, String>> authorities = engine.execute(AdminCommand.display(Noun.AUTHREC.subject, ""));
        out.accept("* The configuration of a Detent engine. Load it with: detent mqsc < FILE");
        dump.writeSystemObjects();
        dump.writeDefinitions();
        dump.alter(Noun.QMGR, "", manager, Map.of());
        authorities.forEach(dump::writeAuthority);
    }

    private void writeAuthority(Map<String, String> row) {
        command(
                "SET AUTHREC",
                List.of(
                        "PROFILE(" + quoted(nameOf(row)) + ")",
                        "OBJTYPE(" + row.get("OBJTYPE") + ")",
                        row.get("ENTTYPE") + "(" + quoted(row.getOrDefault("ENTITY", "")) + ")",
                        "AUTHRMV(ALL)",
                        "AUTHADD(" + row.get("AUTHLIST") + ")"));
    }

    private void writeSystemObjects() {
        for (SystemObject system : SystemObject.values()) {
            Noun noun = Objects.requireNonNull(Noun.of(system.subject()));
            alter(noun, "(" + quoted(system.objectName()) + ")", rowOf(system), system.attributes());
        }
    }

    /** A definition states what is unusual in it or in its default object, and so means the same before and after. */
    private void writeDefinitions() {
        for (Noun noun : ORDER) {
            for (Map<String, String> row : objects.getOrDefault(noun, List.of())) {
                if (SystemObject.find(noun.subject, nameOf(row)) == null) {
                    SystemObject inherited = noun == Noun.SUB ? null : SystemObject.defaultsFor(noun.subject, row);
                    List<Map<String, String>> baselines =
                            inherited == null ? List.of(Map.of()) : List.of(inherited.attributes(), rowOf(inherited));
                    List<String> parts = differences(noun, row, baselines);
                    if (noun == Noun.CHANNEL && !everything) {
                        parts.add(0, Attribute.CHLTYPE + "(" + Attribute.CHLTYPE.in(row) + ")");
                    }
                    parts.add("REPLACE");
                    command("DEFINE " + noun + "(" + quoted(nameOf(row)) + ")", parts);
                }
            }
        }
    }

    private void alter(Noun noun, String name, Map<String, String> row, Map<String, String> original) {
        List<String> parts = differences(noun, row, List.of(original));
        if (!parts.isEmpty()) {
            command("ALTER " + noun + name, parts);
        }
    }

    private List<String> differences(Noun noun, Map<String, String> row, List<Map<String, String>> baselines) {
        List<String> parts = new ArrayList<>();
        for (Attribute attribute : Schema.attributesOf(noun.subject, row)) {
            String value = attribute.in(row);
            boolean differs =
                    baselines.stream().anyMatch(other -> !attribute.in(other).equals(value));
            if (everything || differs) {
                parts.add(
                        switch (attribute.form().kind()) {
                            case FLAG -> Columns.flag(attribute.name(), value);
                            case NUMBER, CHOICE -> attribute + "(" + value + ")";
                            case TEXT, NAME -> attribute + "(" + quoted(value.isEmpty() ? " " : value) + ")";
                        });
            }
        }
        return parts;
    }

    private void command(String head, List<String> parts) {
        out.accept("");
        if (parts.stream().anyMatch(part -> !onOneLine(part).equals(part))) {
            out.accept("* MQSC cannot hold a line break or other control character. Below, each has become a blank.");
        }
        wrap("", head + " +");
        for (int i = 0; i < parts.size(); i++) {
            wrap(INDENT, onOneLine(parts.get(i)) + (i < parts.size() - 1 ? " +" : ""));
        }
    }

    /** Only a selector that an application gave can have such characters. */
    private static String onOneLine(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\\t]]", " ");
    }

    /** A cut before a blank takes {@code -}, which keeps it. Any other takes {@code +}, so no line starts with a star. */
    private void wrap(String indent, String text) {
        String margin = indent;
        int from = 0;
        while (text.length() - from > WIDTH) {
            int to = Math.min(from + WIDTH, text.length() - 3);
            to -= Character.isLowSurrogate(text.charAt(to)) ? 1 : 0;
            boolean beforeBlank = ScriptReader.isBlank(text.charAt(to));
            out.accept(margin + text.substring(from, to) + (beforeBlank ? "-" : "+"));
            margin = beforeBlank ? "" : INDENT;
            from = to;
        }
        out.accept(margin + text.substring(from));
    }

    /** Each definition asks for one, so it is looked for only once. */
    private Map<String, String> rowOf(SystemObject system) {
        return systemRows.computeIfAbsent(system, this::find);
    }

    private Map<String, String> find(SystemObject system) {
        return objects.getOrDefault(Noun.of(system.subject()), List.of()).stream()
                .filter(row -> nameOf(row).equals(system.objectName()))
                .findFirst()
                .orElse(system.attributes());
    }

    static String nameOf(Map<String, String> row) {
        return row.values().iterator().next();
    }
}
