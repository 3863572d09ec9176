package dev.detent.bridge.config;

import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.wire.settings.Secret;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** One {@code key = value} line. */
public record Entry(Path file, int line, String key, String value) {
    private static final Pattern QUOTED = Pattern.compile("[\"“][^\"]*[\"”]|['‘][^']*['’]");
    private static final Pattern COMMENT = Pattern.compile("\\h[#;](\\h|$)|\\h#\\p{L}");

    public String place() {
        return file + " line " + line;
    }

    /** An error in this line. The text follows the key. */
    public Failure mistake(String text) {
        return new Failure(Exit.USAGE, place() + ": " + key + " " + text);
    }

    /** The value, which must have neither quotes around it nor a comment after it. */
    public String text() {
        if (QUOTED.matcher(value).matches()) {
            throw mistake("has quotes, which would be part of its value. Leave them out.");
        }
        if (COMMENT.matcher(value).find()) {
            throw mistake("seems to end in a comment, which needs a line of its own.");
        }
        return value;
    }

    int number(int most) {
        long number = text().matches("[0-9]{1,10}") ? Long.parseLong(value) : 0;
        if (number < 1 || number > most) {
            throw mistake("is '" + value + "', but must be a whole number from 1 to " + most + ".");
        }
        return (int) number;
    }

    /** Whether the value is the second of two words. */
    boolean chooses(String usual, String other) {
        String word = text().toLowerCase(Locale.ROOT);
        if (!List.of(usual, other).contains(word)) {
            throw mistake("is '" + value + "', but must be " + usual + " or " + other + ".");
        }
        return word.equals(other);
    }

    /** A path, taken from the folder of the file. */
    Path path(String text) {
        try {
            return file.toAbsolutePath().resolveSibling(text);
        } catch (InvalidPathException e) {
            throw mistake("is not a path: " + e.getReason() + ".");
        }
    }

    /** For a key that ends in {@code .file} or {@code .env}, the rest of the key, with the value that is kept there. */
    Entry revealed() {
        if (!key.endsWith(".file") && !key.endsWith(".env")) {
            return this;
        }
        Secret secret = key.endsWith(".env") ? new Secret.InVariable(text()) : new Secret.InFile(path(text()));
        try {
            return new Entry(file, line, key.substring(0, key.lastIndexOf('.')), secret.reveal());
        } catch (IOException | IllegalArgumentException e) {
            throw mistake("cannot be read: " + Failure.clause(e) + ".");
        }
    }

    /** Leaves out the value, which may be a secret. */
    @Override
    public String toString() {
        return place() + ": " + key;
    }
}
