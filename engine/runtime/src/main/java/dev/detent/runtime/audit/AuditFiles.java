package dev.detent.runtime.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.store.FolderDisk;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The audit log on disk: for each kind of entry, {@code changes.log} and the older {@code changes.1.log} and so on. */
public final class AuditFiles {
    private static final int FILES_OF_A_KIND = 8;
    private static final int READ_BYTES = 1 << 16;

    private record Line(OffsetDateTime time, String text) {}

    private final Path folder;
    private final long fileBytes;

    private AuditFiles(Path folder, long fileBytes) {
        this.folder = folder;
        this.fileBytes = fileBytes;
    }

    /** Those of an engine, if it has a place for them. */
    public static Optional<AuditFiles> of(@Nullable Path data, Settings settings) {
        String named = settings.get(Registry.AUDIT_FOLDER);
        return Optional.ofNullable(data)
                .map(folder -> folder.resolve(named.isEmpty() ? "audit" : named))
                .or(() -> named.isEmpty() ? Optional.empty() : Optional.of(Path.of(named)))
                .map(folder -> new AuditFiles(folder, settings.get(Registry.AUDIT_SIZE) / FILES_OF_A_KIND));
    }

    public Path folder() {
        return folder;
    }

    /** The last entries of all kinds, oldest first, each a JSON object. Any thread or process may ask. */
    public List<String> latest(int count) throws IOException {
        return latest(count, List.of(Entry.Kind.values()));
    }

    /** The same for one kind: {@code change}, {@code refusal} or {@code view}. */
    public List<String> latest(int count, String kind) throws IOException {
        for (Entry.Kind known : Entry.Kind.values()) {
            if (known.word().equals(kind)) {
                return latest(count, List.of(known));
            }
        }
        throw new IllegalArgumentException("The kinds of entry are change, refusal and view");
    }

    /** Files are opened for each batch, so an operator may move them away at any time. */
    void append(Entry.Kind kind, List<Entry> entries) throws IOException {
        FolderDisk disk = FolderDisk.made(folder);
        long size = folder.resolve(nameOf(kind, 0)).toFile().length();
        ByteArrayOutputStream batch = new ByteArrayOutputStream();
        for (Entry entry : entries) {
            byte[] line = (entry.json() + "\n").getBytes(UTF_8);
            if (size > 0 && size + line.length > fileBytes) {
                write(disk, kind, batch);
                rotate(disk, kind);
                size = 0;
            }
            batch.writeBytes(line);
            size += line.length;
        }
        write(disk, kind, batch);
    }

    private void write(FolderDisk disk, Entry.Kind kind, ByteArrayOutputStream batch) throws IOException {
        Path path = folder.resolve(nameOf(kind, 0));
        if (!Files.exists(path)) {
            disk.create(nameOf(kind, 0)).close();
            disk.sync();
        }
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            if (file.length() > 0) {
                file.seek(file.length() - 1);
                if (file.read() != '\n') {
                    file.write('\n'); // A crash or a full disk cut the last line short.
                }
            }
            file.write(batch.toByteArray());
            if (kind == Entry.Kind.CHANGE) {
                file.getFD().sync();
            }
        }
        batch.reset();
    }

    private void rotate(FolderDisk disk, Entry.Kind kind) throws IOException {
        for (int age = FILES_OF_A_KIND - 1; age > 0; age--) {
            if (Files.exists(folder.resolve(nameOf(kind, age - 1)))) {
                disk.rename(nameOf(kind, age - 1), nameOf(kind, age));
            }
        }
    }

    /** Each kind keeps the order of its files, even where the clock was stepped back. */
    private List<String> latest(int count, List<Entry.Kind> kinds) throws IOException {
        List<Deque<Line>> sources = new ArrayList<>();
        for (Entry.Kind kind : kinds) {
            Deque<Line> newestFirst = new ArrayDeque<>();
            for (int age = 0; age < FILES_OF_A_KIND && newestFirst.size() < count; age++) {
                readBackwards(folder.resolve(nameOf(kind, age)), newestFirst, count);
            }
            sources.add(newestFirst);
        }
        List<String> lines = new ArrayList<>();
        while (lines.size() < count) {
            sources.removeIf(Deque::isEmpty);
            if (sources.isEmpty()) {
                break;
            }
            lines.add(Collections.max(sources, Comparator.comparing(source -> source.element().time))
                    .remove()
                    .text);
        }
        Collections.reverse(lines);
        return lines;
    }

    /** Reads a longer and longer tail, until that has enough entries. */
    private static void readBackwards(Path path, Deque<Line> newestFirst, int count) throws IOException {
        int wanted = count - newestFirst.size();
        try (SeekableByteChannel file = Files.newByteChannel(path)) {
            long size = file.size();
            long reach = Math.min(size, Integer.MAX_VALUE / 2);
            List<Line> lines = List.of();
            for (long tail = 0; lines.size() < wanted && tail < reach; ) {
                tail = Math.min(reach, Math.max(READ_BYTES, 4 * tail));
                byte[] bytes =
                        Channels.newInputStream(file.position(size - tail)).readNBytes((int) tail);
                lines = new String(bytes, UTF_8)
                        .lines()
                        .flatMap(text -> Entry.timeOf(text).map(time -> new Line(time, text)).stream())
                        .toList();
            }
            for (int i = lines.size() - 1; i >= Math.max(0, lines.size() - wanted); i--) {
                newestFirst.add(lines.get(i));
            }
        } catch (NoSuchFileException none) {
            // The log has not grown so far, or has just been rotated.
        }
    }

    private static String nameOf(Entry.Kind kind, int age) {
        return kind.word() + "s" + (age == 0 ? "" : "." + age) + ".log";
    }
}
