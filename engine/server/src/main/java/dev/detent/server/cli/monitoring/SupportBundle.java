package dev.detent.server.cli.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.Version;
import dev.detent.wire.Refusal;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A zip of texts. A part that cannot be had is noted, since an engine in trouble may still give the others. */
final class SupportBundle implements AutoCloseable {
    interface Part {
        void write(Consumer<String> lines) throws IOException;
    }

    private final ZipOutputStream zip;
    private final List<String> notes = new ArrayList<>();
    private final StringJoiner about = new StringJoiner("\n", "", "\n").add("Made by " + new Version().getVersion()[0]);

    SupportBundle(Path file) throws IOException {
        try {
            zip = new ZipOutputStream(
                    new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)));
        } catch (FileAlreadyExistsException e) {
            throw new Failure(Exit.USAGE, file.toAbsolutePath() + " exists. Name a new file.");
        }
    }

    void add(String name, Part part) throws IOException {
        StringJoiner text = new StringJoiner("\n", "", "\n");
        try {
            part.write(text::add);
        } catch (IOException | Refusal | IllegalArgumentException e) {
            // The reason may quote a bad setting, so it stays out of the zip.
            about.add(name + " is missing.");
            notes.add(name + " is missing: " + Text.line(Failure.clause(e)));
            return;
        }
        put(name, text);
    }

    void note(String text) {
        notes.add(text);
        about.add(text);
    }

    /** For the one who makes it. */
    List<String> notes() {
        return notes;
    }

    @Override
    public void close() throws IOException {
        try (zip) {
            put("about.txt", about);
        }
    }

    private void put(String name, StringJoiner text) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(text.toString().getBytes(UTF_8));
    }
}
