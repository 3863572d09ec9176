package dev.detent.store.raft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Ratis's files in a member's data folder. */
record RaftFolder(Path path) {
    private static final String PREFIX = "ratis-";

    static RaftFolder of(Path data) throws IOException {
        Path root = named(MemberFiles.folderIn(data), PREFIX).get(0);
        String group = root.getFileName().toString().substring(PREFIX.length());
        return new RaftFolder(root.resolve(group).resolve("current"));
    }

    long oldestLogStart() throws IOException {
        return starts().min().orElseThrow();
    }

    long newestLogStart() throws IOException {
        return starts().max().orElseThrow();
    }

    Path openLog() throws IOException {
        return named(path, "log_inprogress_").get(0);
    }

    private LongStream starts() throws IOException {
        return named(path, "log_").stream()
                .map(file -> file.getFileName().toString())
                .mapToLong(name -> Long.parseLong(name.replaceFirst("\\D+(\\d+).*", "$1")));
    }

    private static List<Path> named(Path folder, String prefix) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().startsWith(prefix))
                    .toList();
        }
    }
}
