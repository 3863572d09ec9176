package dev.detent.logging;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.core.LayoutBase;
import dev.detent.wire.Printable;
import java.time.ZoneId;

/** One line for each record: time, level, text, and the causes of its exception. */
public final class TextLayout extends LayoutBase<ILoggingEvent> {
    private final ZoneId zone;

    public TextLayout() {
        this(ZoneId.systemDefault());
    }

    TextLayout(ZoneId zone) {
        this.zone = zone;
    }

    static String levelOf(ILoggingEvent event) {
        return event.getLevel().equals(Level.WARN)
                ? "WARNING"
                : event.getLevel().toString();
    }

    @Override
    public String doLayout(ILoggingEvent event) {
        String text = String.valueOf(event.getFormattedMessage());
        IThrowableProxy thrown = event.getThrowableProxy();
        if (thrown instanceof ThrowableProxy proxy) {
            StackTraceElement[] frames = proxy.getThrowable().getStackTrace();
            text += ": " + Printable.causes(proxy.getThrowable()) + (frames.length == 0 ? "" : " in " + frames[0]);
        }
        return Printable.time(event.getInstant(), zone) + " " + levelOf(event) + " " + Printable.line(text) + "\n";
    }
}
