package dev.detent.server.cli;

import dev.detent.wire.settings.Secret;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a password comes from. It is never an argument, since other users of the host can read those. */
final class PasswordOptions {
    static final String OPTION = "--password-file";

    private static final String VARIABLE = "DETENT_PASSWORD";

    @Option(
            names = OPTION,
            paramLabel = "FILE",
            description = "A file that holds the password. Default: the variable " + VARIABLE + ", or else a prompt")
    private @Nullable Path file;

    boolean namesFile() {
        return file != null;
    }

    String existing(String user) {
        return givenOrAsked("Password for " + Text.line(user));
    }

    String adminToken() {
        return givenOrAsked("Admin token");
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

    private String givenOrAsked(String prompt) {
        String given = given();
        return checked(given != null ? given : ask(prompt));
    }

    private @Nullable String given() {
        return file == null ? System.getenv(VARIABLE) : read(file);
    }

    private static String read(Path file) {
        try {
            return new Secret.InFile(file).reveal();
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
        if (!Secret.isWellFormed(password)) {
            throw new Failure(Exit.USAGE, "A password is one line of text, of 1 to " + Secret.MAX_BYTES + " bytes.");
        }
        return password;
    }
}
