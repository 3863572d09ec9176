package dev.detent.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.admin.Progress;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output, unbuffered. Unlike {@code System.out}, it does not hide a failure. */
public final class Output {
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);

    private Output() {}

    /** As told by the launcher. */
    public static boolean isTerminal() {
        return Boolean.getBoolean("detent.terminal");
    }

    public static void line(String text) {
        write((text + "\n").getBytes(UTF_8));
    }

    public static void write(byte[] bytes) {
        Progress.aside(() -> put(bytes));
    }

    private static void put(byte[] bytes) {
        try {
            OUT.write(bytes);
        } catch (IOException e) {
            throw new Failure(Exit.FAILED, "Cannot write to standard output: " + Failure.clause(e));
        }
    }
}
