package dev.detent.wire.admin;

import dev.detent.wire.Refusal;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** What the profile of an authority record names. Constants are stored by ordinal, so new ones go last. */
public enum ObjectType {
    /** The engine, which needs no profile. */
    QMGR("engine", "ALTUSR CLR CONNECT CTRL INQ SET SETALL SETID SYSTEM", "CTRLX MONITOR RECOVER VIEW ADMIN"),
    /** A local, alias, model or remote queue. */
    QUEUE("queue", Lists.OF_QUEUE, ""),
    /** A topic object, and with it every topic at or below its string. */
    TOPIC("topic object", Lists.OF_TOPIC, ""),
    /** A topic as applications name it, and every topic below it. */
    TOPICSTR("topic", Lists.OF_TOPIC, ""),
    /** Another engine, in an address such as {@code queue://ENGINE/QUEUE}. */
    RQMNAME("remote engine", Lists.OF_QUEUE, ""),
    CHANNEL("channel", "CLR CTRL CTRLX INQ SET", "CONNECT"),
    PROCESS("process", "CLR INQ SET", "");

    private static final class Lists {
        static final String OF_QUEUE = "BROWSE CLR GET INQ PASSALL PASSID PUT SET SETALL SETID";
        static final String OF_TOPIC = "ALTUSR CLR CTRL INQ PASSALL PASSID PUB RESUME SET SETALL SETID SUB";

        private Lists() {}
    }

    private static final List<String> SHORTHANDS = List.of("ALL", "ALLADM", "ALLMQI", Right.NONE);

    private final String label;
    private final String inMq;
    private final String own;

    /** No shorthand grants Detent's own rights, so that a script which was written for MQ grants no more here. */
    ObjectType(String label, String inMq, String own) {
        this.label = label;
        this.inMq = "CHG CRT DLT DSP " + inMq;
        this.own = own;
    }

    public static ObjectType named(String word) {
        return Arrays.stream(values())
                .filter(type -> type.name().equalsIgnoreCase(word.strip()))
                .findFirst()
                .orElseThrow(
                        () -> new Refusal(Refusal.Code.INVALID_REQUEST, "OBJTYPE must be one of " + List.of(values())));
    }

    public String label() {
        return label;
    }

    /** All that can be granted on it. */
    public Set<Right> rights() {
        return setOf(inMq + " " + own);
    }

    /** What a list of its rights may hold. */
    public List<String> words() {
        return Stream.concat(rights().stream().map(Right::name), SHORTHANDS.stream())
                .toList();
    }

    /** Reads a list such as {@code PUT,GET}, or refuses it. Where rights are withdrawn, {@code ALL} leaves none. */
    public Set<Right> rightsIn(String list, boolean withdrawn) {
        Set<Right> rights = EnumSet.noneOf(Right.class);
        for (String word : wordsOf(list.toUpperCase(Locale.ROOT))) {
            if (!words().contains(word)) {
                throw new Refusal(
                        Refusal.Code.INVALID_REQUEST,
                        "The rights of OBJTYPE(" + this + ") are " + String.join(", ", words()));
            }
            rights.addAll(withdrawn && word.equals("ALL") ? rights() : expand(word));
        }
        return rights;
    }

    private Set<Right> expand(String word) {
        Set<Right> rights = setOf(inMq);
        rights.remove(Right.CRT);
        switch (word) {
            case "ALL" -> {}
            case "ALLADM" -> rights.retainAll(Right.ADMINISTRATIVE);
            case "ALLMQI" -> rights.removeIf(right -> right == Right.SYSTEM || Right.ADMINISTRATIVE.contains(right));
            case Right.NONE -> rights.clear();
            default -> rights = EnumSet.of(Right.valueOf(word));
        }
        return rights;
    }

    private static Set<Right> setOf(String names) {
        Set<Right> rights = EnumSet.noneOf(Right.class);
        wordsOf(names).forEach(name -> rights.add(Right.valueOf(name)));
        return rights;
    }

    private static List<String> wordsOf(String list) {
        return Stream.of(list.split("[ ,]", -1)).filter(word -> !word.isEmpty()).toList();
    }
}
