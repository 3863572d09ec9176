package dev.detent.it.servers.site;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A server's page of the manual, which is the only copy of its configuration.
 *
 * @param actual what stands in for each of the page's example values
 */
record Page(Path file, Map<String, String> actual) {
    /** The first block of code under a heading. */
    String block(String heading) {
        String section = Stream.of(read().split("(?m)^## "))
                .filter(text -> text.startsWith(heading + "\n"))
                .findAny()
                .orElse("");
        Matcher block = Pattern.compile("(?s)```\\w*\n(.*?)```").matcher(section);
        if (!block.find()) {
            throw new IllegalArgumentException(file + " has no code under the heading " + heading);
        }
        return Pattern.compile(String.join("|", actual.keySet()))
                .matcher(block.group(1))
                .replaceAll(example -> Matcher.quoteReplacement(actual.get(example.group())));
    }

    String engineBlock() {
        return block(Site.ENGINE.hosted() ? "A hosted engine" : "A remote engine");
    }

    private String read() {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
