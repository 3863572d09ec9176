package dev.detent.wire.settings;

import java.util.List;

/**
 * The declaration of one setting.
 *
 * @param defaultText the default as a user would write it
 */
public record Setting<T>(
        String name,
        Side side,
        SettingType<T> type,
        String defaultText,
        T defaultValue,
        String description,
        List<String> aliases) {
    /** Who reads a setting. */
    public enum Side {
        ENGINE,
        CLIENT,
        BOTH
    }

    /** As {@code NAME=VALUE}, for people. */
    public String show(T value) {
        return name + "=" + type.printer().apply(value);
    }

    /** The names that SIB gives it. They need no prefix as system properties. */
    List<String> sibNames() {
        return name.startsWith("sib.") ? List.of(name) : aliases;
    }

    public boolean isSecret() {
        return defaultValue instanceof Secret;
    }
}
