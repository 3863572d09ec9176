package dev.detent.store.file;

import dev.detent.store.Disk;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** New space could not be had. Nothing that was stored has been touched. */
final class NoRoomException extends IOException {
    private static final long serialVersionUID = 1;

    NoRoomException(Disk disk, @Nullable IOException cause) {
        super(
                "There is no room in " + disk.pathOf("") + (cause == null ? "" : " (" + cause.getMessage() + ")")
                        + ". Free some space on its disk.",
                cause);
    }
}
