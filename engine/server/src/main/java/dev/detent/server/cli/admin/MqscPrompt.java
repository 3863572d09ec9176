package dev.detent.server.cli.admin;

import dev.detent.admin.mqsc.Completion;
import dev.detent.admin.mqsc.Session;
import dev.detent.admin.mqsc.syntax.LineSource;
import dev.detent.admin.mqsc.syntax.Secrets;
import dev.detent.wire.admin.Administrator;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jline.reader.Candidate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** Lines that a person types, with editing, history and completion. */
final class MqscPrompt implements LineSource, Closeable {
    private final Terminal terminal;
    private final @Nullable Administrator engine;
    private final LineReader reader;
    private final Deque<String> pasted = new ArrayDeque<>();
    private final StringBuilder earlier = new StringBuilder();

    MqscPrompt(Terminal terminal, Path history, @Nullable Administrator engine) {
        this.terminal = terminal;
        this.engine = engine;
        this.reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser((line, cursor, context) -> new Typed(line, cursor, Completion.wordStart(line, cursor)))
                .completer((unused, line, candidates) -> complete(line, candidates))
                .history(new HistoryWithoutSecrets())
                .variable(LineReader.HISTORY_FILE, history)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .option(LineReader.Option.HISTORY_IGNORE_SPACE, false)
                .build();
    }

    static MqscPrompt open(@Nullable Administrator engine) throws IOException {
        return new MqscPrompt(
                TerminalBuilder.builder().system(true).build(),
                Path.of(System.getProperty("user.home"), ".detent_mqsc_history"),
                engine);
    }

    @Override
    public @Nullable String next(boolean continuing) {
        if (!continuing) {
            earlier.setLength(0);
        }
        try {
            if (pasted.isEmpty()) {
                pasted.addAll(List.of(
                        reader.readLine(continuing ? "    + " : "mqsc> ").split("\r\n|[\r\n]", -1)));
            }
        } catch (UserInterruptException e) {
            throw new Session.Cancelled();
        } catch (EndOfFileException e) {
            return null;
        }
        String line = pasted.remove();
        earlier.append(line.replaceFirst("[+-]\\s*$", ""));
        return line;
    }

    @Override
    public boolean isReady() {
        return !pasted.isEmpty();
    }

    @Override
    public void close() throws IOException {
        terminal.close();
    }

    private void complete(ParsedLine line, List<Candidate> candidates) {
        try {
            for (String word : Completion.after(earlier + line.line().substring(0, line.cursor()), engine)) {
                candidates.add(new Candidate(word, word, null, null, null, null, false));
            }
        } catch (IOException lost) {
            // The next command will report it.
        }
    }

    /** JLine's own parser would apply a shell's quotes and escapes. */
    private record Typed(String line, int cursor, int start) implements CompletingParsedLine {
        @Override
        public String word() {
            return line.substring(start, cursor);
        }

        @Override
        public int wordCursor() {
            return cursor - start;
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word());
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return wordCursor();
        }

        @Override
        public int rawWordLength() {
            return wordCursor();
        }
    }

    private static final class HistoryWithoutSecrets extends DefaultHistory {
        @Override
        public void add(Instant time, String line) {
            super.add(time, String.join("\n", Secrets.hiddenIn(List.of(line))));
        }
    }
}
