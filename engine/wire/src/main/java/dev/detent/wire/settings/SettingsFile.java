package dev.detent.wire.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Finds and reads {@code sib.properties}. */
final class SettingsFile {
    private static final String NAME = "sib.properties";
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final int MAX_BYTES = 1 << 20;

    private interface Opener {
        InputStream open() throws IOException;
    }

    private SettingsFile() {}

    /**
     * Reads the first that there is of the named file, the data folder's and the class path's.
     *
     * @param named empty if no file is named
     * @throws IllegalArgumentException if that file cannot be read
     */
    static @Nullable SettingsSource find(String named, @Nullable Path dataFolder, ClassLoader classPath) {
        if (!named.isEmpty()) {
            return read(Path.of(named));
        }
        if (dataFolder != null && Files.exists(dataFolder.resolve(NAME))) {
            return read(dataFolder.resolve(NAME));
        }
        URL resource = classPath.getResource(NAME);
        return resource == null ? null : read(resource.toString(), resource::openStream);
    }

    private static SettingsSource read(Path file) {
        return read(file.toAbsolutePath().toString(), () -> Files.newInputStream(file));
    }

    private static SettingsSource read(String label, Opener opener) {
        Properties properties = new Properties();
        try (InputStream in = opener.open()) {
            byte[] bytes = in.readNBytes(MAX_BYTES);
            if (in.read() >= 0) {
                throw new IOException("it is over the limit of 1MiB");
            }
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            properties.load(new StringReader(text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text));
        } catch (CharacterCodingException e) {
            throw unreadable(label, "save it as UTF-8", e);
        } catch (IllegalArgumentException e) {
            throw unreadable(label, "it has \\u without four hex digits; write a backslash as \\\\", e);
        } catch (IOException e) {
            throw unreadable(label, e.toString(), e);
        }
        return SettingsSource.of(Origin.Layer.FILE, label, properties);
    }

    private static IllegalArgumentException unreadable(String label, String reason, Exception cause) {
        return new IllegalArgumentException("Cannot read the settings file " + label + ": " + reason, cause);
    }
}
