package dev.detent.server.cli;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.SettingType;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The forms of option values. */
public final class Converters {
    private Converters() {}

    /** A time is written as it is in the settings. */
    public static Duration time(String text) {
        SettingType<Duration> type = Registry.HEARTBEAT_INTERVAL.type();
        try {
            return type.parser().apply(text);
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw new TypeConversionException("'" + text + "' is not " + type.form());
        }
    }

    public static final class Count implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            if (!text.matches("[1-9]\\d{0,17}")) {
                throw new TypeConversionException("'" + text + "' is not a whole number above 0");
            }
            return Long.valueOf(text);
        }
    }
}
