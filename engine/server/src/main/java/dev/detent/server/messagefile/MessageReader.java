package dev.detent.server.messagefile;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.detent.server.json.JsonInput;
import dev.detent.wire.Formats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a message file, with one message in memory at a time. */
public final class MessageReader {
    private static final String FOREIGN = "this is not a file that `detent export` wrote";

    /** Takes the messages in order. */
    public interface Sink {
        void accept(FiledMessage message);
    }

    private MessageReader() {}

    /**
     * Returns the number of messages. Those before a fault have reached the sink when it is found.
     *
     * @throws dev.detent.server.json.BadFileException for a foreign, damaged or truncated file
     */
    public static long read(Path file, Sink sink) throws IOException {
        return JsonInput.read(Format.JSON, file.toString(), Files.newInputStream(file), in -> {
            readFirstLine(in);
            return readMessages(in, sink);
        });
    }

    private static void readFirstLine(JsonInput in) throws IOException {
        try {
            if (!in.advance()
                    || !in.isAt(JsonToken.START_OBJECT)
                    || !Format.FORMAT.equals(in.nextMember())
                    || !Format.NAME.equals(in.parser().getText())) {
                throw new IllegalArgumentException(FOREIGN);
            }
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(FOREIGN, e);
        }
        if (!Format.VERSION.equals(in.nextMember())) {
            throw new IllegalArgumentException("expected \"" + Format.VERSION + "\"");
        }
        long version = in.number(1, Integer.MAX_VALUE);
        try {
            Formats.requireKnown("the file", version, Format.CURRENT_VERSION);
        } catch (IOException newer) {
            throw new IllegalArgumentException(newer.getMessage(), newer);
        }
        while (in.nextMember() != null) {
            in.parser().skipChildren(); // The rest is for people.
        }
    }

    private static long readMessages(JsonInput in, Sink sink) throws IOException {
        for (long count = 0; ; count++) {
            if (!in.advance()) {
                throw new IllegalArgumentException("the file is cut short: it ends after message " + count
                        + ", without the line {\"" + Format.END + "\":COUNT}");
            }
            in.expect(JsonToken.START_OBJECT, "a message");
            String member = in.nextMember();
            if (Format.END.equals(member)) {
                readLastLine(in, count);
                return count;
            }
            MessageDraft draft = new MessageDraft();
            for (; member != null; member = in.nextMember()) {
                draft.take(member, in);
            }
            sink.accept(draft.finish());
        }
    }

    private static void readLastLine(JsonInput in, long count) throws IOException {
        if (!in.isAt(JsonToken.VALUE_NULL) && in.number(0, Long.MAX_VALUE) != count) {
            throw new IllegalArgumentException("the number of messages is " + count + ", and should be "
                    + in.parser().getText() + ". If lines were added or removed on purpose, write {\"" + Format.END
                    + "\":null}");
        }
        if (in.nextMember() != null || in.advance()) {
            throw new IllegalArgumentException("something follows the end");
        }
    }
}
