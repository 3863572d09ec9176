package dev.detent.server.json;

import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Figure;
import dev.detent.wire.admin.Form;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the numbers in an admin row their type. It goes by the key, so that a queue named 7 keeps a string. */
public final class TypedRows {
    private static final Pattern NUMERAL = Pattern.compile("-?\\d{1,18}");

    private static final String COUNTS = """
            ACKNOWLEDGED AGE AHEAD ASKING BATCHES BYTES CLEARED CLOCKSTEPS CONNECTIONS CONNS CONSUMERS CURDEPTH CURMSGS
            CURSEQNO DEADLETTERED DELAYED DELIVERIES DISCARDED DOUBTEDTIME DROPPEDEVENTS DUEIN ENQUEUED EPOCH EXPIRED
            FAILURES GROUPDUEIN GROUPHELD HBTIMEOUT HELD HELDAHEAD HELDFOR HIQDEPTH INDOUBT IPPROCS LAG LSTSEQNO
            MATCHING MAXWAIT MESSAGES MOVED MSGAGE MSGS MSGSIN MSGSOUT NUMMSGS OLDAGE OLDLIFE OPPROCS PAUSEDFOR QUEUES
            RECEIVED RESETINT RETBYTES RETDROPPED RETMSGS SENT SESSIONS SETASIDE STALLEDFOR STATUSAGE SUBCOUNT
            SUBSCRIPTIONS TAKEN UNCOM UPTIME WAITING XQMSGSA""";

    private static final Set<String> NUMERIC = Stream.of(
                    Stream.of(COUNTS.split("\\s", -1)),
                    Stream.of(Figure.values()).flatMap(figure -> Stream.of(figure.name(), figure.recent())),
                    Stream.of(Attribute.values())
                            .filter(attribute -> attribute.form().kind() == Form.Kind.NUMBER)
                            .map(Attribute::name))
            .flatMap(Function.identity())
            .collect(Collectors.toUnmodifiableSet());

    private TypedRows() {}

    public static List<Map<String, @Nullable Object>> of(List<Map<String, String>> rows) {
        return rows.stream().map(TypedRows::of).toList();
    }

    /** A number that is not known is null. */
    public static Map<String, @Nullable Object> of(Map<String, String> row) {
        Map<String, @Nullable Object> typed = new LinkedHashMap<>();
        row.forEach((key, value) -> typed.put(key, value.isEmpty() && isNumeric(key) ? null : valueOf(key, value)));
        return typed;
    }

    /** A {@link Long}, or else the text. */
    public static Object valueOf(String key, String value) {
        return isNumeric(key) && NUMERAL.matcher(value).matches() ? Long.valueOf(value) : value;
    }

    public static boolean isNumeric(String key) {
        return NUMERIC.contains(key);
    }
}
