package dev.detent.ra.property;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values that a property may have.
 *
 * @param reader gives the one spelling of a value, or null for a wrong value
 */
record ValueFormat(String description, Function<String, @Nullable String> reader) {
    static final ValueFormat SECRET = new ValueFormat("text", text -> text);

    private static final Pattern RANGE = Pattern.compile("(-?\\d+)\\.\\.(\\d*)");
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,18}");
    private static final Pattern TIME = Pattern.compile("(?:(\\d{1,9})h)?(?:(\\d{1,9})m)?(?:(\\d{1,10})s?)?");

    /** Any other chain may be one with TLS, whatever it is called. */
    private static final Pattern ENDPOINT =
            Pattern.compile("(?i)(\\[[^]]*]|[^:]*)(:\\d*(:(BootstrapBasicMessaging)?)?)?");

    static ValueFormat parse(String cell) {
        Matcher range = RANGE.matcher(cell);
        if (range.matches()) {
            String most = range.group(2);
            return range(Long.parseLong(range.group(1)), most.isEmpty() ? Integer.MAX_VALUE : Long.parseLong(most));
        }
        return switch (cell) {
            case "seconds" -> new ValueFormat("a time above 0, in seconds or like 1m30s", ValueFormat::seconds);
            case "endpoints" -> new ValueFormat("a list of HOST:PORT:BootstrapBasicMessaging", ValueFormat::endpoints);
            case "text", "" -> new ValueFormat("text", String::strip);
            case "secret" -> SECRET;
            case "flag" -> choices("true, false");
            default -> choices(cell);
        };
    }

    private static @Nullable String endpoints(String text) {
        return Arrays.stream(text.split(",", -1)).map(String::strip).allMatch(ENDPOINT.asMatchPredicate())
                ? text.strip()
                : null;
    }

    /** Liberty's configuration gives a time its units. */
    private static @Nullable String seconds(String text) {
        Matcher time = TIME.matcher(text.strip());
        long seconds = 0;
        for (int unit = 1; unit <= 3 && time.matches(); unit++) {
            seconds = 60 * seconds + (time.group(unit) == null ? 0 : Long.parseLong(time.group(unit)));
        }
        return seconds < 1 || seconds > Integer.MAX_VALUE ? null : Long.toString(seconds);
    }

    private static ValueFormat range(long least, long most) {
        String description = "a whole number from " + least + (most == Integer.MAX_VALUE ? " up" : " to " + most);
        return new ValueFormat(description, text -> {
            if (!NUMBER.matcher(text.strip()).matches()) {
                return null;
            }
            long number = Long.parseLong(text.strip());
            return number < least || number > most ? null : Long.toString(number);
        });
    }

    private static ValueFormat choices(String cell) {
        Map<String, String> meanings = new LinkedHashMap<>();
        for (String choice : cell.split(" *, *", -1)) {
            String[] pair = choice.split("=", 2);
            meanings.put(pair[0], pair[pair.length - 1]);
        }
        String description = String.join(", ", meanings.keySet()).replaceFirst(", ([^,]*)$", " or $1");
        return new ValueFormat(
                description,
                text -> meanings.entrySet().stream()
                        .filter(choice -> choice.getKey().equalsIgnoreCase(text.strip()))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElse(null));
    }
}
