package dev.detent.bridge.config;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A queue or topic on one side. If {@code inJndi}, the name is the one under which it is bound. */
public record Endpoint(Side side, boolean isTopic, boolean inJndi, String name) {
    private static final Pattern FORM =
            Pattern.compile("(detent|provider)\\h++(queue|topic)\\h++(jndi:)?(.+)", Pattern.CASE_INSENSITIVE);

    static Endpoint queue(Side side, String name) {
        return new Endpoint(side, false, false, name);
    }

    static Endpoint of(Entry entry) {
        Matcher form = FORM.matcher(entry.text());
        if (!form.matches()) {
            throw entry.mistake("is '" + entry.value() + "', but must be detent or provider, then queue or topic,"
                    + " then a name, as in 'provider queue ORDERS'.");
        }
        Side side = Side.valueOf(form.group(1).toUpperCase(Locale.ROOT));
        boolean inJndi = form.group(3) != null;
        if (inJndi && side == Side.DETENT) {
            throw entry.mistake("has jndi:, which is only for the provider's destinations.");
        }
        String name = new Entry(entry.file(), entry.line(), entry.key(), form.group(4)).text();
        return new Endpoint(side, form.group(2).equalsIgnoreCase("topic"), inJndi, name);
    }

    @Override
    public String toString() {
        return side + (isTopic ? " topic " : " queue ") + (inJndi ? "jndi:" : "") + name;
    }
}
