package dev.detent.jms.destination;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;

import dev.detent.wire.Start;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;

/** The values of a topic's option {@code from}. */
final class StartText {
    private static final String OLDEST = "oldest";
    private static final Pattern NUMBER = Pattern.compile("-?[0-9]+");

    /** A count of microseconds would lie beyond this, and would silently skip all that is retained. */
    private static final Instant END_OF_TIME = Instant.parse("+10000-01-01T00:00:00Z");

    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral('T')
            .append(ISO_LOCAL_TIME)
            .optionalStart()
            .parseLenient()
            .appendOffset("+HH", "Z")
            .parseStrict()
            .optionalEnd()
            .optionalStart()
            .appendLiteral('[')
            .parseCaseSensitive()
            .appendZoneRegionId()
            .appendLiteral(']')
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private StartText() {}

    /** {@code zone} is for a time that names neither an offset nor a zone. */
    static Start parse(String text, ZoneId zone) {
        Start start = text.equalsIgnoreCase(OLDEST) ? Start.OLDEST : Start.ofPositionText(text);
        if (start != null) {
            return start;
        }
        try {
            Instant time = NUMBER.matcher(text).matches()
                    ? Instant.ofEpochMilli(Long.parseLong(text))
                    : instantOf(TIME.parse(text.replaceFirst(" ", "T")), zone);
            if (time.isBefore(END_OF_TIME)) {
                return Start.at(time.toEpochMilli());
            }
            throw new DateTimeException("after the year 9999");
        } catch (DateTimeException | NumberFormatException | ArithmeticException e) {
            throw new IllegalArgumentException(
                    "from=" + text + " is not a start. Give oldest, a message's " + Start.POSITION_PROPERTY
                            + ", a time such as 2027-01-31T09:30:00Z or 2027-01-31 09:30, or milliseconds since 1970",
                    e);
        }
    }

    /** In a form that means the same in every zone. */
    static String print(Start start) {
        return switch (start.kind()) {
            case OLDEST -> OLDEST;
            case AFTER_POSITION -> start.positionText();
            case AT_TIME -> Long.toString(start.value());
        };
    }

    /** The first instant at which the zone's clocks read this or later. */
    private static Instant instantOf(TemporalAccessor fields, ZoneId otherwise) {
        LocalDateTime local = LocalDate.from(fields)
                .atTime(Objects.requireNonNullElse(fields.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT));
        ZoneOffset offset = fields.query(TemporalQueries.offset());
        ZoneId zone =
                offset != null ? offset : Objects.requireNonNullElse(fields.query(TemporalQueries.zoneId()), otherwise);
        ZoneOffsetTransition change = zone.getRules().getTransition(local);
        return change != null && change.isGap()
                ? change.getInstant()
                : local.atZone(zone).toInstant();
    }
}
