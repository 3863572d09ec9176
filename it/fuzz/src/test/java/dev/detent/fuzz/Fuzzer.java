package dev.detent.fuzz;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** What Jazzer calls, in the folder of a run. */
public final class Fuzzer {
    private static final HexFormat ESCAPED = HexFormat.of().withPrefix("\\x");

    /** The longest entry that libFuzzer takes. */
    private static final int WORD_BYTES = 64;

    /** The largest count, and what makes a number of one byte a huge one. */
    private static final List<byte[]> LARGE_NUMBERS = Stream.of("ffffffff07", "ffffffffffffffff")
            .map(HexFormat.of()::parseHex)
            .toList();

    private static Target target;

    private Fuzzer() {}

    public static void fuzzerInitialize(String[] arguments) throws Exception {
        if (!Targets.ALL.containsKey(arguments[0])) {
            throw new IllegalArgumentException("The targets are " + Targets.ALL.keySet());
        }
        target = Targets.ALL.get(arguments[0]).call();
        List<byte[]> seeds = target.seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(Path.of("corpus", "seed-" + i), seeds.get(i));
        }
        Files.writeString(Path.of("dictionary"), entries());
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        target.check(input);
    }

    private static String entries() throws Exception {
        StringBuilder entries = new StringBuilder();
        for (byte[] word : Stream.concat(LARGE_NUMBERS.stream(), target.dictionary().stream())
                .toList()) {
            if (word.length > 0 && word.length <= WORD_BYTES) {
                entries.append('"').append(ESCAPED.formatHex(word)).append("\"\n");
            }
        }
        return entries.toString();
    }
}
