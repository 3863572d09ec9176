package dev.detent.bridge.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A heading such as {@code [route orders]} and the lines below it. Values are literal, so Windows' paths work. */
final class Section {
    private static final int MAX_BYTES = 1 << 20;
    private static final Pattern HEADING = Pattern.compile("\\[\\h*+(\\w++)\\h*+([^\\]]*+)]");
    private static final Pattern ENTRY = Pattern.compile("([\\w.-]++)\\h*+=\\h*+(.*)", Pattern.DOTALL);
    private static final Pattern MARGINS = Pattern.compile("^[\\h\uFEFF]++|(?<!\\h)\\h++$");

    final String kind;
    final String name;
    private final String place;
    private final Map<String, Entry> entries = new LinkedHashMap<>();

    Section(String place, String kind, String name) {
        this.place = place;
        this.kind = kind;
        this.name = name;
    }

    static List<Section> readAll(Path file) {
        List<Section> sections = new ArrayList<>();
        int number = 0;
        for (String raw : textOf(file).lines().toList()) {
            String place = file + " line " + ++number;
            String line = trimmed(raw);
            if (line.isEmpty() || line.startsWith("#") || line.startsWith(";")) {
                continue;
            }
            Matcher heading = HEADING.matcher(line);
            Matcher entry = ENTRY.matcher(line);
            if (heading.matches()) {
                sections.add(new Section(place, heading.group(1).toLowerCase(Locale.ROOT), trimmed(heading.group(2))));
            } else if (!entry.matches()) {
                // The line is not repeated, since it may hold a secret.
                throw new Failure(Exit.USAGE, place + ": expected a [heading], key = value, or a # comment.");
            } else if (sections.isEmpty()) {
                throw new Failure(Exit.USAGE, place + ": " + entry.group(1) + " needs a [heading] above it.");
            } else {
                sections.get(sections.size() - 1).add(new Entry(file, number, entry.group(1), entry.group(2)));
            }
        }
        return sections;
    }

    private static String trimmed(String text) {
        return MARGINS.matcher(text).replaceAll("");
    }

    private static String textOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES);
            if (in.read() >= 0) {
                throw new IOException("it is over the limit of 1MiB");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new Failure(Exit.USAGE, "Cannot read " + file + ": save it as UTF-8.");
        } catch (IOException e) {
            throw new Failure(Exit.USAGE, "Cannot read " + file + ": " + Failure.clause(e) + ".");
        }
    }

    void add(Entry entry) {
        Entry first = entries.putIfAbsent(entry.key(), entry);
        if (first != null) {
            throw entry.mistake("is already set in line " + first.line() + ".");
        }
        if (entry.value().isEmpty()) {
            throw entry.mistake("has no value.");
        }
    }

    /** The same section, with what its {@code .file} and {@code .env} keys point to. */
    Section revealed() {
        Section revealed = new Section(place, kind, name);
        entries().forEach(entry -> revealed.add(entry.revealed()));
        return revealed;
    }

    /** Refuses any other key. One that ends in {@code .NAME} stands for all that start like it. */
    void allow(String... keys) {
        for (Entry entry : entries()) {
            if (!List.of(keys).contains(entry.key().replaceFirst("\\..+", ".NAME"))) {
                throw entry.mistake("is not a key of " + this + ", which has " + String.join(", ", keys) + ".");
            }
        }
    }

    Collection<Entry> entries() {
        return entries.values();
    }

    List<Entry> startingWith(String prefix) {
        return entries().stream()
                .filter(entry -> entry.key().startsWith(prefix))
                .toList();
    }

    Optional<Entry> find(String key) {
        return Optional.ofNullable(entries.get(key));
    }

    Entry require(String key) {
        return find(key).orElseThrow(() -> mistake("needs the key " + key + "."));
    }

    Failure mistake(String text) {
        return new Failure(Exit.USAGE, place + ": " + this + " " + text);
    }

    @Override
    public String toString() {
        return "[" + (kind + " " + name).strip() + "]";
    }
}
