package dev.detent.admin.mqsc.syntax;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A script, or a person at a terminal. */
public interface LineSource {
    /**
     * Returns the next line without its end, or null after the last.
     *
     * @param continuing whether the line will continue a command
     */
    @Nullable
    String next(boolean continuing) throws IOException;

    /** Whether {@link #next} can answer without waiting for more input. */
    boolean isReady() throws IOException;
}
