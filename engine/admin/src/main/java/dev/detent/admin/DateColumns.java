package dev.detent.admin;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Map;

/** Shows a row's instants as MQ does: each as a date and a time of day. */
public final class DateColumns {
    private static final Map<String, String> PREFIXES = Map.of(
            "CREATED",
            "CR",
            "ALTERED",
            "ALT",
            "LASTPUT",
            "LPUT",
            "LASTGET",
            "LGET",
            "LASTMSG",
            "LMSG",
            "CONNECTED",
            "CONN");

    private DateColumns() {}

    /** {@code CREATED} becomes {@code CRDATE} and {@code CRTIME}, and so on. Both are empty for never. */
    public static Map<String, String> split(Map<String, String> row, ZoneId zone, DateTimeFormatter timeOfDay) {
        Map<String, String> shown = new LinkedHashMap<>();
        row.forEach((key, value) -> {
            String prefix = PREFIXES.get(key);
            if (prefix == null) {
                shown.put(key, value);
                return;
            }
            ZonedDateTime moment = value.isEmpty() ? null : Instant.parse(value).atZone(zone);
            shown.put(
                    prefix + "DATE", moment == null ? "" : moment.toLocalDate().toString());
            shown.put(prefix + "TIME", moment == null ? "" : timeOfDay.format(moment));
        });
        return shown;
    }
}
