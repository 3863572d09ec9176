package dev.detent.server.formats;

import dev.detent.wire.Formats;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** What the first release of one format level wrote. Each folder is an archive, since segments are mostly zeros. */
record Fixtures(int level) {
    /** A file store that has no checkpoint yet, so that a start replays its whole history. */
    static final String LOG = "log";

    /** The same store after a checkpoint and a compaction. */
    static final String CHECKPOINT = "checkpoint";

    /** The engine to which that store has a link. */
    static final String FAR = "far";

    static final String BACKUP = "backup";

    /** An SQL script, which outlives H2's own file format, and a member's folder. */
    static final String JDBC = "jdbc";

    /** The folders of three members. */
    static final String RAFT = "raft";

    /** The export of a queue, and what the engine showed of itself. */
    static final String TEXTS = "texts";

    static final String EXPORT_FILE = "export.jsonl";
    static final String SHOWN_FILE = "shown.properties";
    static final String SCRIPT_FILE = "tables.sql";

    static List<Fixtures> all() {
        return Stream.iterate(1, level -> level <= Formats.LEVEL, level -> level + 1)
                .map(Fixtures::new)
                .toList();
    }

    /** Returns the copy, which is a folder of that name in the given one. */
    Path unpack(String name, Path into) throws IOException {
        Path copy = into.resolve(name);
        try (FileSystem archive = FileSystems.newFileSystem(archiveOf(name), Map.of());
                Stream<Path> entries = Files.walk(archive.getPath("/"))) {
            for (Path entry : entries.toList()) {
                Files.copy(entry, copy.resolve(entry.toString().substring(1)));
            }
        }
        return copy;
    }

    Properties shown(Path scratch) throws IOException {
        Properties shown = new Properties();
        try (var in = Files.newBufferedReader(unpack(TEXTS, scratch).resolve(SHOWN_FILE))) {
            shown.load(in);
        }
        return shown;
    }

    void pack(String name, Path folder) throws IOException {
        Files.createDirectories(archiveOf(name).getParent());
        try (OutputStream file = Files.newOutputStream(archiveOf(name));
                ZipOutputStream archive = new ZipOutputStream(file);
                Stream<Path> files = Files.walk(folder)) {
            for (Path each : files.filter(Files::isRegularFile).sorted().toList()) {
                String entry = folder.relativize(each).toString().replace('\\', '/');
                if (!entry.matches("(.*/)?(lock|in_use|spare|audit).*")) {
                    archive.putNextEntry(new ZipEntry(entry));
                    Files.copy(each, archive);
                }
            }
        }
    }

    private Path archiveOf(String name) {
        return Path.of("src/test/formats", Integer.toString(level), name + ".zip");
    }
}
