package dev.detent.runtime.embedded;

import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;

/** The service by which an embedded engine gets a port. A member of a group needs one for the others' clients. */
public interface ListeningHosts {
    EngineHost start(Path folder, Settings settings) throws IOException;
}
