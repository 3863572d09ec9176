package dev.detent.wire.admin;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the numbers in an admin command's rows. It goes by the key, since a queue may well be named 42. */
public final class Quantities {
    private static final Pattern NUMERAL = Pattern.compile("-?\\d{1,18}");

    private static final String MEASURED = """
            ACKNOWLEDGED AGE AHEAD ASKING BATCHES BYTES CLEARED CLOCKSTEPS CONNECTIONS CONNS CONSUMERS CURDEPTH
            CURMSGS CURSEQNO DEADLETTERED DELAYED DELIVERIES DISCARDED DOUBTEDTIME CERTLEFT DROPPEDEVENTS DUEIN ENQUEUED EPOCH
            EXPIRED FAILURES GROUPDUEIN GROUPHELD HBTIMEOUT HELD HELDAHEAD HELDFOR HIQDEPTH INDOUBT IPPROCS LAG
            LSTSEQNO MATCHING MAXWAIT MESSAGES MOVED MSGAGE MSGS MSGSIN MSGSOUT NUMMSGS OLDAGE OLDLIFE OPPROCS
            PAUSEDFOR QUEUES RECEIVED RESETINT RETBYTES RETDROPPED RETMSGS SENT SESSIONS SETASIDE STALLEDFOR
            SECONDS STATUSAGE SUBCOUNT SUBSCRIPTIONS TEMPORARIES UNCOM UPTIME WAITING XQMSGSA
            CHECKPOINTS FAILEDCHECKPOINTS FORMAT MEMORYBYTES MEMORYLIMIT LIVEBYTES MAXFORMAT STOREBYTES SYNCS SYNCTIME""";

    private static final Set<String> KEYS = Stream.of(
                    Stream.of(MEASURED.split("\\s")),
                    Stream.of(Figure.values()).flatMap(figure -> Stream.of(figure.name(), figure.recent())),
                    Stream.of(Attribute.values())
                            .filter(attribute -> attribute.form().kind() == Form.Kind.NUMBER)
                            .map(Attribute::name))
            .flatMap(keys -> keys)
            .collect(toUnmodifiableSet());

    private Quantities() {}

    public static boolean has(String key) {
        return KEYS.contains(key);
    }

    public static List<Map<String, @Nullable Object>> typed(List<Map<String, String>> rows) {
        return rows.stream().map(Quantities::typed).toList();
    }

    public static Map<String, @Nullable Object> typed(Map<String, String> row) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        row.forEach((key, value) -> members.put(key, typed(key, value)));
        return members;
    }

    /** A quantity as a {@code Long}, or null if it is unknown. Anything else, such as NOLIMIT, stays as it is. */
    public static @Nullable Object typed(String key, String value) {
        if (!has(key)) {
            return value;
        }
        if (value.isEmpty()) {
            return null;
        }
        return NUMERAL.matcher(value).matches() ? Long.valueOf(value) : value;
    }
}
