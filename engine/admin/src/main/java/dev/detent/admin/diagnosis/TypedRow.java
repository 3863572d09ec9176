package dev.detent.admin.diagnosis;

import dev.detent.wire.Names;
import dev.detent.wire.admin.Figure;
import dev.detent.wire.admin.Form;
import java.util.Map;

/** A row of an admin command's result, with its values typed. */
record TypedRow(Map<String, String> row) {
    static final TypedRow NONE = new TypedRow(Map.of());

    String text(String key) {
        return row.getOrDefault(key, "");
    }

    boolean has(String key) {
        return !text(key).isEmpty();
    }

    /** It is 0 if the row lacks it. */
    long number(String key) {
        return has(key) ? Long.parseLong(text(key)) : 0;
    }

    long recent(Figure figure) {
        return number(figure.recent());
    }

    boolean isOn(String key) {
        return text(key).equals(Form.YES);
    }

    /** As MQSC takes it, which also suits a sentence. */
    String quoted(String key) {
        return Names.quoted(text(key));
    }

    /** Who is at the other end of the connection that it names. */
    String connection() {
        return "connection " + text("CONN") + " (" + quoted("APPLTAG") + " at " + text("CONNAME") + ")";
    }
}
