package dev.detent.wire;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Keeps the table at the end of a page of the manual equal to what the code declares. */
public final class ReferencePage {
    private static final String COMMAND =
            "mvn -pl engine/wire -am test -Dtest='*ReferenceTest' -Dregenerate -Dsurefire.failIfNoSpecifiedTests=false";

    private ReferencePage() {}

    public static void endsWithTable(String name, String heading, Stream<String> rows) throws IOException {
        Path file = Path.of("../../docs", name);
        String page = Files.readString(file).replace("\r\n", "\n");
        assertThat(page).contains(heading);
        String current = page.substring(0, page.indexOf(heading)) + heading + "\n" + heading.replaceAll("[^|]+", "---")
                + "\n" + rows.collect(joining());

        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(file, current);
        } else {
            assertThat(page)
                    .withFailMessage("docs/%s is stale. Run: %s", name, COMMAND)
                    .isEqualTo(current);
        }
    }
}
