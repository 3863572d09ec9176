package dev.detent.wire.settings;

import java.util.List;

/** The declaration of one setting. */
public record Setting<T>(
        String name, Side side, SettingType<T> type, String defaultText, String description, List<String> aliases) {
    /** Who reads a setting. */
    public enum Side {
        ENGINE,
        CLIENT,
        BOTH
    }

    /** Reads a value, or fails with a message that names the setting, the source and the form expected. */
    T parse(String text, String source) {
        try {
            return type.parser().apply(text.strip());
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw new IllegalArgumentException(
                    "The setting " + name + " in " + source + " is '" + text + "', but must be " + type.form(), e);
        }
    }
}
