package dev.detent.wire.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;

/**
 * A password or the like, or the place where it is kept. That place is read at each use, so a process that does not need
 * the secret needs no right to it, and a changed secret needs no restart.
 */
public sealed interface Secret {
    int MAX_BYTES = 1024;

    /** What is shown in a secret's place. */
    String MASK = "********";

    /** The endings of a secret setting's keys, each with the meaning that it gives to the value. */
    Map<String, Function<String, Secret>> KEY_ENDINGS =
            Map.of("", Plain::new, ".file", path -> new InFile(Path.of(path)), ".env", InVariable::new);

    /**
     * Returns the secret itself.
     *
     * @throws IOException if its file cannot be read
     * @throws IllegalArgumentException if its variable is not set, or its file does not hold a secret
     */
    String reveal() throws IOException;

    record Plain(String reveal) implements Secret {
        @Override
        public String toString() {
            return reveal.isEmpty() ? "" : MASK;
        }
    }

    /** The file's text, without a byte-order mark or the last line end. */
    record InFile(Path file) implements Secret {
        @Override
        public String reveal() throws IOException {
            try (InputStream in = Files.newInputStream(file)) {
                byte[] bytes = in.readNBytes(2 * MAX_BYTES);
                if (in.read() < 0) {
                    String text =
                            UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
                    String line = text.replaceAll("\\A\uFEFF|\r?\n\\z", "");
                    if (isWellFormed(line)) {
                        return line;
                    }
                }
                throw new IllegalArgumentException(
                        "The file " + file + " must hold one line of text, of 1 to " + MAX_BYTES + " bytes");
            } catch (CharacterCodingException e) {
                throw new IllegalArgumentException("The file " + file + " is not UTF-8 text", e);
            }
        }

        @Override
        public String toString() {
            return MASK + " (in the file " + file + ")";
        }
    }

    record InVariable(String name) implements Secret {
        @Override
        public String reveal() {
            String value = System.getenv(name);
            if (value == null || value.isEmpty()) {
                throw new IllegalArgumentException("The environment variable " + name + " is empty or not set");
            }
            return value;
        }

        @Override
        public String toString() {
            return MASK + " (in the variable " + name + ")";
        }
    }

    static boolean isWellFormed(String text) {
        return !text.isEmpty()
                && text.getBytes(UTF_8).length <= MAX_BYTES
                && text.chars().noneMatch(Character::isISOControl);
    }
}
