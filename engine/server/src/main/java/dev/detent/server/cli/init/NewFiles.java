package dev.detent.server.cli.init;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.store.FolderDisk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Files for their owner alone, none of which may exist yet. Unless they are kept, closing removes them again. */
final class NewFiles implements Closeable {
    private final Map<Path, String> planned = new LinkedHashMap<>();
    private final Deque<Path> made = new ArrayDeque<>();

    /** Plans a file, and returns its path. */
    Path add(Path file, String text) {
        if (Files.exists(file, NOFOLLOW_LINKS)) {
            throw new Failure(
                    Exit.FAILED, file + " exists already, and nothing is overwritten. Name a new or empty folder.");
        }
        planned.put(file, text);
        return file;
    }

    void write() throws IOException {
        for (Map.Entry<Path, String> file : planned.entrySet()) {
            Path folder = Objects.requireNonNull(file.getKey().getParent());
            noteMissing(folder);
            FolderDisk disk = FolderDisk.made(folder);
            disk.create(file.getKey().getFileName().toString()).close();
            made.push(file.getKey());
            Files.writeString(file.getKey(), file.getValue(), UTF_8, WRITE, SYNC);
            disk.sync();
        }
    }

    void keep() {
        made.clear();
    }

    @Override
    public void close() throws IOException {
        while (!made.isEmpty()) {
            Path path = made.pop();
            if (Files.exists(path)) {
                Files.delete(path);
            }
        }
    }

    private void noteMissing(Path folder) {
        if (!Files.exists(folder)) {
            noteMissing(Objects.requireNonNull(folder.getParent()));
            made.push(folder);
        }
    }
}
