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
}
