package dev.detent.admin.mqsc;

import dev.detent.admin.mqsc.syntax.SyntaxError;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is said of the parts of MQSC that Detent does not have. MQ has no numbers for these messages. */
final class Messages {
    private Messages() {}

    static String unsupported(int line, String what, String advice) {
        return "DTN0001E: Line " + line + ": " + what + " is not supported, so the command is refused. " + advice;
    }

    static String leftOut(int line, String what, String advice) {
        return "DTN0002E: Line " + line + ": " + what + " is not supported, and is left out. " + advice;
    }

    static String skipped(String advice) {
        return "DTN0004I: Nothing to do. " + advice;
    }

    static String ignored(Collection<String> all) {
        return "DTN0005I: Accepted, and of no consequence in Detent: " + String.join(", ", all) + ".";
    }

    /** Names a refused attribute by the values that would have passed, since its own may be a secret. */
    static String otherThan(String keyword, @Nullable List<String> accepted) {
        return accepted == null || accepted.contains("-")
                ? keyword
                : keyword + " other than " + SyntaxError.either(accepted).replace("''", "blank");
    }
}
