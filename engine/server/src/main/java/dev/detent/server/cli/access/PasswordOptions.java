package dev.detent.server.cli.access;

import dev.detent.server.cli.Text;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the password of a login comes from. */
public final class PasswordOptions {
    public static final String OPTION = "--password-file";
    public static final String VARIABLE = "DETENT_PASSWORD";

    @Option(
            names = OPTION,
            paramLabel = "FILE",
            description = "A file that holds the password. Default: the variable " + VARIABLE + ", or else a prompt")
    private @Nullable Path file;

    boolean namesFile() {
        return file != null;
    }

    public PasswordSource source() {
        return new PasswordSource(OPTION, file, VARIABLE);
    }

    String existing(String user) {
        return source().read("Password for " + Text.line(user));
    }

    String adminToken() {
        return source().read("Admin token");
    }
}
