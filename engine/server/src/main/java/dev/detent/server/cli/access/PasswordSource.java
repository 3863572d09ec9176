package dev.detent.server.cli.access;

import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Text;
import dev.detent.wire.settings.Secret;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file, or else a variable, or else a prompt. Never an argument, since other users of the host can read those. */
public record PasswordSource(String option, @Nullable Path file, String variable) {
    public boolean isGiven() {
        return file != null || System.getenv(variable) != null;
    }

    public String read(String prompt) {
        String given = file == null ? System.getenv(variable) : read(file);
        return checked(given != null ? given : ask(prompt));
    }

    /** A prompt asks twice. */
    public String readNew(String user) {
        String password = read("New password for " + Text.line(user));
        if (!isGiven() && !password.equals(ask("The same again"))) {
            throw new Failure(Exit.USAGE, "The two passwords differ.");
        }
        return password;
    }

    private static String read(Path file) {
        try {
            return new Secret.InFile(file).reveal();
        } catch (IOException e) {
            throw new Failure(Exit.FAILED, "Cannot read the password: " + Failure.clause(e) + ".");
        }
    }

    @SuppressWarnings("SystemConsoleNull") // Where the JDK always has a console, the launcher's word decides.
    private String ask(String prompt) {
        Console console = System.console();
        if (console == null || !Output.isTerminal()) {
            throw new Failure(
                    Exit.USAGE,
                    "There is no terminal on which to ask for a password. Use " + option + " or set " + variable + ".");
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
