package dev.detent.bridge.route;

import java.util.ArrayList;
import java.util.List;

/** Puts an exception and its causes into one line. Providers' outermost messages seldom name the cause. */
public final class Reasons {
    private static final int MAX_CAUSES = 8;

    private Reasons() {}

    public static String of(Throwable thrown) {
        List<String> parts = new ArrayList<>();
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
            String message = cause.getMessage();
            if (message != null && parts.stream().noneMatch(earlier -> earlier.contains(message))) {
                parts.add(message);
            }
        }
        return parts.isEmpty() ? thrown.toString() : String.join(": ", parts);
    }
}
