package dev.detent.store.file;

import dev.detent.store.Disk;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The kinds of numbered file. */
public enum FileSeries {
    SEGMENT,
    SPARE,
    CUT,
    /** A member of a Raft group may have several. */
    CHECKPOINT;

    private final String prefix = name().toLowerCase(Locale.ROOT) + "-";
    private final Pattern pattern = Pattern.compile(prefix + "[0-9]{10,18}");

    public String file(long number) {
        return String.format(Locale.ROOT, "%s%010d", prefix, number);
    }

    /** The numbers of the files of this kind, ascending. */
    public List<Long> on(Disk disk) throws IOException {
        return disk.list().stream()
                .filter(pattern.asMatchPredicate())
                .map(name -> Long.valueOf(name.substring(prefix.length())))
                .sorted()
                .toList();
    }
}
