package dev.detent.runtime.link;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Secret;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Finds a sender's password. The store holds none, and no path either: only whoever starts the engine says which files
 * may be sent to a receiver.
 */
final class LinkPasswords {
    private static final Pattern FILE_NAME = Pattern.compile("\\w[\\w.%-]*");

    private LinkPasswords() {}

    /** It reads files, so it is not for the loop. */
    static String of(String channel, Settings settings) throws IOException {
        String folder = settings.get(Registry.LINK_PASSWORDS);
        if (!folder.isEmpty() && FILE_NAME.matcher(channel).matches()) {
            Path file = Path.of(folder, channel);
            if (!Files.notExists(file)) {
                return new Secret.InFile(file).reveal();
            }
        }
        return settings.get(Registry.LINK_PASSWORD).reveal();
    }
}
