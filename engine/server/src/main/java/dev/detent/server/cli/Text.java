package dev.detent.server.cli;

import dev.detent.wire.Printable;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Makes any text safe to show: it stays on one line, and a terminal finds no command in it. */
final class Text {
    private static final int MAX_CAUSES = 8;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSxxx", Locale.ROOT);

    private Text() {}

    /** Writes each character that is not plain text as an escape. */
    static String line(String text) {
        return Printable.line(text);
    }

    /** As {@link #line}, but also doubles backslashes, so that the original can be had back. */
    static String escaped(String text) {
        return line(text.replace("\\", "\\\\"));
    }

    /** Such as "1 message" or "2 messages". */
    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** A time with its offset from UTC. */
    static String time(Instant instant, ZoneId zone) {
        return TIME.format(instant.atZone(zone));
    }

    /** An exception and its causes. */
    static String causes(Throwable thrown) {
        List<String> causes = new ArrayList<>();
        for (Throwable cause = thrown; cause != null && causes.size() < MAX_CAUSES; cause = cause.getCause()) {
            causes.add(cause.toString());
        }
        return String.join(", caused by ", causes);
    }
}
