package dev.detent.fuzz;

import dev.detent.wire.Decoder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Reads an input as changes to a folder. Each has a kind, a file, an offset of two bytes, and two bytes of detail. */
final class Edits {
    static final int BYTES = 6;

    private enum Kind {
        FLIP,
        SET,
        FILL,
        LARGE_NUMBER,
        COPY_WITHIN,
        TRUNCATE,
        REPLACE_WITH_OTHER,
        DELETE
    }

    private Edits() {}

    static Folder apply(Decoder edits, Folder original) {
        Folder folder = original.copy();
        Map<String, byte[]> files = folder.files();
        List<String> names = List.copyOf(files.keySet());
        while (edits.remaining() >= BYTES) {
            Kind kind = Kind.values()[next(edits) % Kind.values().length];
            String name = names.get(next(edits) % names.size());
            int place = next(edits) << 8 | next(edits);
            int first = next(edits);
            int second = next(edits);
            byte[] file = files.get(name);
            if (file == null || file.length == 0) {
                continue;
            }
            int at = place % usedBytes(file);
            int length = Math.min(1 + second, file.length - at);
            switch (kind) {
                case FLIP -> file[at] = (byte) (file[at] ^ (1 << (first % 8)));
                case SET -> file[at] = (byte) first;
                case FILL -> Arrays.fill(file, at, at + length, (byte) first);
                case LARGE_NUMBER -> writeLargeNumber(file, at, 1 + first % 9);
                case COPY_WITHIN -> System.arraycopy(file, at, file, first * 8 % (file.length - length + 1), length);
                case TRUNCATE -> files.put(name, Arrays.copyOf(file, at));
                case REPLACE_WITH_OTHER ->
                    files.put(
                            name,
                            original.files()
                                    .get(names.get(first % names.size()))
                                    .clone());
                case DELETE -> files.remove(name);
            }
        }
        return folder;
    }

    private static void writeLargeNumber(byte[] file, int at, int length) {
        int end = Math.min(file.length, at + length);
        Arrays.fill(file, at, end, (byte) -1);
        file[end - 1] = 7;
    }

    /** Most of a preallocated file is zeros, where a change would seldom matter. */
    private static int usedBytes(byte[] file) {
        int end = file.length;
        while (end > 0 && file[end - 1] == 0) {
            end--;
        }
        return Math.min(file.length, end + 64);
    }

    private static int next(Decoder edits) {
        return Byte.toUnsignedInt(edits.int8());
    }
}
