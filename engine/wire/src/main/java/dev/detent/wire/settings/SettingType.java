package dev.detent.wire.settings;

import dev.detent.wire.HostAndPort;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The form of a setting's value.
 *
 * @param form what a user is told to write
 * @param parser throws {@link IllegalArgumentException} or {@link ArithmeticException} for any other text
 * @param printer shows a value to people, without any secret
 */
public record SettingType<T>(String form, Function<String, T> parser, Function<T, String> printer) {
    private static final Pattern QUANTITY = Pattern.compile("(\\d+)\\s*([a-z]*)");

    private static final Map<String, Long> BYTE_UNITS =
            Map.of("", 1L, "b", 1L, "kib", 1L << 10, "mib", 1L << 20, "gib", 1L << 30);

    private SettingType(String form, Function<String, T> parser) {
        this(form, parser, String::valueOf);
    }

    static SettingType<String> url() {
        return new SettingType<>("a URL", text -> text, SettingType::printUrl);
    }

    static SettingType<Secret> secret() {
        return new SettingType<>("a secret", Secret.Plain::new);
    }

    static SettingType<String> text() {
        return new SettingType<>("text", text -> text);
    }

    static SettingType<String> address() {
        return new SettingType<>("HOST or HOST:PORT", text -> {
            if (!text.isEmpty() && HostAndPort.read(text, 1).isEmpty()) {
                throw new IllegalArgumentException();
            }
            return text;
        });
    }

    static SettingType<String> oneOf(String... choices) {
        return new SettingType<>(String.join(" or ", choices), text -> {
            for (String choice : choices) {
                if (choice.equalsIgnoreCase(text)) {
                    return choice;
                }
            }
            throw new IllegalArgumentException();
        });
    }

    static SettingType<Boolean> flag() {
        SettingType<String> words = oneOf("true", "false");
        return new SettingType<>(words.form, words.parser.andThen(Boolean::valueOf));
    }

    static SettingType<Integer> count(int least, int most) {
        return new SettingType<>("a whole number from " + least + " to " + most, text ->
                (int) quantity(text, Map.of("", 1L), least, most));
    }

    static SettingType<Integer> bytes(int leastKib, int mostMib) {

        return new SettingType<>(
                "a size from " + leastKib + "KiB to " + mostMib + "MiB, in bytes or with KiB or MiB",
                text -> (int) quantity(text, BYTE_UNITS, (long) leastKib << 10, (long) mostMib << 20),
                SettingType::printBytes);
    }

    static SettingType<Long> space() {
        return new SettingType<>(
                "a size, in bytes or with KiB, MiB or GiB",
                text -> quantity(text, BYTE_UNITS, 0, Long.MAX_VALUE),
                SettingType::printBytes);
    }

    static SettingType<Duration> seconds(boolean zeroAllowed) {
        return time(zeroAllowed, "seconds", 1000);
    }

    static SettingType<Duration> milliseconds() {
        return time(true, "milliseconds", 1);
    }

    private static SettingType<Duration> time(boolean zeroAllowed, String bareUnit, long bareMillis) {
        Map<String, Long> units = Map.of("", bareMillis, "ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L);
        return new SettingType<>(
                "a time " + (zeroAllowed ? "" : "above 0, ") + "up to 24h, in " + bareUnit + " or with ms, s, m or h",
                text -> Duration.ofMillis(quantity(
                        text, units, zeroAllowed ? 0 : 1, Duration.ofDays(1).toMillis())),
                time -> bareMillis > 1 && time.toMillisPart() == 0 ? time.toSeconds() + "s" : time.toMillis() + "ms");
    }

    /** Leaves out a login and the options, even those of a URL that is not well-formed. */
    private static String printUrl(String url) {
        String place = url.split("[?;&]", 2)[0];
        if (url.indexOf('@', place.length()) >= 0) {
            // Either an option or a password has odd characters, so there is no telling where the hosts are.
            return url.replaceFirst("(?s)(?<=//|[?;&]).*", "...");
        }
        return place.replaceFirst("(?s)//.*@", "//...@") + (place.equals(url) ? "" : "?...");
    }

    private static String printBytes(long bytes) {
        if (bytes % (1 << 20) == 0) {
            return (bytes >> 20) + "MiB";
        }
        return bytes % (1 << 10) == 0 ? (bytes >> 10) + "KiB" : Long.toString(bytes);
    }

    private static long quantity(String text, Map<String, Long> units, long least, long most) {
        Matcher matcher = QUANTITY.matcher(text.toLowerCase(Locale.ROOT));
        Long unit = matcher.matches() ? units.get(matcher.group(2)) : null;
        if (unit == null) {
            throw new IllegalArgumentException();
        }
        long value = Math.multiplyExact(Long.parseLong(matcher.group(1)), unit);
        if (value < least || value > most) {
            throw new IllegalArgumentException();
        }
        return value;
    }
}
