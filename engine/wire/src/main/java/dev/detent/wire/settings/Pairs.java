package dev.detent.wire.settings;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads {@code name=value} pairs from one text. Errors quote no value, since that may be a secret. */
final class Pairs {
    private static final String NAME = "[\\w.-]++\\s*+=";
    private static final Pattern PAIR = Pattern.compile(NAME);

    /** A comma, semicolon or blank ends a value only before the next name, so a value can be a list. */
    private static final Pattern GAP = Pattern.compile("(?<![,;\\s])[,;\\s]++(?=" + NAME + "|$)");

    private Pairs() {}

    static Map<String, String> parse(String text, String place) {
        Map<String, String> pairs = new LinkedHashMap<>();
        text.lines().flatMap(GAP::splitAsStream).filter(pair -> !pair.isBlank()).forEach(pair -> {
            if (!PAIR.matcher(pair.strip()).lookingAt()) {
                throw new IllegalArgumentException(
                        "Pair " + (pairs.size() + 1) + " in " + place + " must be NAME=VALUE");
            }
            String[] parts = pair.split("=", 2);
            String name = parts[0].strip();
            if (pairs.put(name, parts[1]) != null) {
                throw new IllegalArgumentException("The setting " + name + " is in " + place + " twice");
            }
        });
        return pairs;
    }
}
