package dev.detent.core.state;

import dev.detent.wire.Refusal;
import java.util.Arrays;
import java.util.Map;
import java.util.regex.Pattern;

/** What an administrator can set on a queue, under IBM MQ's names where it has them. */
public enum QueueAttribute {
    DESCR("", "\\P{Cc}{0,256}", "up to 256 characters on one line"),
    MAXDEPTH("NOLIMIT", "NOLIMIT|\\d{1,9}", "NOLIMIT or a number up to 999999999"),
    /** The failures after which a message is dead-lettered. With 0 it keeps being tried. */
    BOTHRESH("10", "\\d{1,9}", "a number up to 999999999"),
    BOQNAME("SYSTEM.DEAD.LETTER.QUEUE", "\\P{Cc}{1,512}", "a queue name of up to 512 characters"),
    /** One consumer at a time, and no message passes one that is waiting to be tried again. */
    STRICTORD("NO", "YES|NO", "YES or NO");

    private final String defaultValue;
    private final Pattern pattern;
    private final String form;

    QueueAttribute(String defaultValue, String pattern, String form) {
        this.defaultValue = defaultValue;
        this.pattern = Pattern.compile(pattern);
        this.form = form;
    }

    /** Refuses an unknown attribute or a bad value. */
    public static void check(String name, String value) {
        QueueAttribute attribute = Arrays.stream(values())
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Refusal.Code.INVALID_REQUEST, "A queue's attributes are " + Arrays.toString(values())));
        if (!attribute.pattern.matcher(value).matches()) {
            throw new Refusal(Refusal.Code.INVALID_REQUEST, name + " must be " + attribute.form);
        }
    }

    public String in(Map<String, String> attributes) {
        return attributes.getOrDefault(name(), defaultValue);
    }
}
