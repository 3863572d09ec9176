package dev.detent.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a password comes from. It is never an argument, since other users of the host can read those. */
final class PasswordOptions {
    static final String OPTION = "--password-file";

    private static final String VARIABLE = "DETENT_PASSWORD";
    private static final int MAX_BYTES = 1024;

    @Option(
            names = OPTION,
            paramLabel = "FILE",
            description = "A file that holds the password. Default: the variable " + VARIABLE + ", or else a prompt")
    private @Nullable Path file;

    boolean namesFile() {
        return file != null;
    }

    String existing(String user) {
        String given = given();
        return checked(given != null ? given : ask("Password for " + Text.line(user)));
    }

    /** A prompt asks twice. */
    String chosen(String user) {
        String given = given();
        if (given != null) {
            return checked(given);
        }
        String typed = checked(ask("New password for " + Text.line(user)));
        if (!typed.equals(ask("The same again"))) {
            throw new Failure(Exit.USAGE, "The two passwords differ.");
        }
        return typed;
    }

    private @Nullable String given() {
        return file == null ? System.getenv(VARIABLE) : read(file);
    }

    private static String read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            ByteBuffer start = ByteBuffer.wrap(in.readNBytes(2 * MAX_BYTES));
            return UTF_8.newDecoder().decode(start).toString().replaceAll("\\A\uFEFF|\r?\n\\z", "");
        } catch (CharacterCodingException e) {
            throw new Failure(Exit.USAGE, "The password file " + file + " is not UTF-8 text.");
        } catch (IOException e) {
            throw new Failure(Exit.FAILED, "Cannot read the password: " + Failure.clause(e) + ".");
        }
    }

    @SuppressWarnings("SystemConsoleNull") // Where the JDK always has a console, the launcher's word decides.
    private static String ask(String prompt) {
        Console console = System.console();
        if (console == null || !Output.isTerminal()) {
            throw new Failure(
                    Exit.USAGE,
                    "There is no terminal on which to ask for a password. Use " + OPTION + " or set " + VARIABLE + ".");
        }
        char[] typed = console.readPassword("%s: ", prompt);
        return typed == null ? "" : new String(typed);
    }

    private static String checked(String password) {
        if (password.isEmpty()
                || password.getBytes(UTF_8).length > MAX_BYTES
                || password.chars().anyMatch(Character::isISOControl)) {
            throw new Failure(Exit.USAGE, "A password is one line of text, of 1 to " + MAX_BYTES + " bytes.");
        }
        return password;
    }
}
