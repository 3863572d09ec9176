package dev.detent.server.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.detent.runtime.LocalClient;
import dev.detent.server.http.Reply;
import dev.detent.server.json.JsonOutput.Writing;
import dev.detent.server.messagefile.MessageJson;
import dev.detent.wire.Address;
import dev.detent.wire.Parcel;
import dev.detent.wire.Refusal;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A message on a queue. However large it is, only a piece of it is in memory at a time. */
final class BrowsedMessage {
    private static final int MAX_SHOWN_BYTES = 256 * 1024;

    private final LocalClient engine;
    private final Address queue;
    private final Parcel parcel;
    private final EncodedMessage start;

    BrowsedMessage(LocalClient engine, Address queue, Parcel parcel) {
        this.engine = engine;
        this.queue = queue;
        this.parcel = parcel;
        this.start = new EncodedMessage(parcel.message());
    }

    int envelopeBytes() {
        return start.bodyOffset();
    }

    /** It lets go of the body, so that a page of search results holds none. */
    Writing withoutBody() {
        byte[] envelope = Arrays.copyOf(start.bytes(), start.bodyOffset());
        Parcel cut = new Parcel(parcel.key(), parcel.deliveryCount(), bodyBytes(), envelope);
        return new BrowsedMessage(engine, queue, cut).with(out -> {});
    }

    Writing withheld() {
        return with(out -> out.writeBooleanField("withheld", true));
    }

    Writing withBody() {
        return with(out -> {
            ByteBuffer body = ByteBuffer.wrap(start.bytes()).position(start.bodyOffset());
            if (parcel.moreBytes() == 0 && size() <= MAX_SHOWN_BYTES) {
                MessageJson.writeBody(start.header().kind(), body, out);
            } else {
                out.writeBooleanField("cut", true);
                body.limit(Math.min(body.limit(), start.dataOffset() + MAX_SHOWN_BYTES));
                MessageJson.writeStartOfBody(start.header().kind(), body, out);
            }
        });
    }

    Reply download() {
        String name = start.header().id().toString().replace(':', '-') + ".bin";
        return Reply.download(name, size(), firstData(), laterPieces());
    }

    boolean contains(byte[] sought) throws IOException {
        // This encoding has a character for each byte, which lets the JDK do the search.
        String wanted = new String(sought, ISO_8859_1);
        String overlap = "";
        Reply.Parts pieces = laterPieces();
        try {
            for (byte[] piece = firstData(); piece != null; piece = pieces.next()) {
                String window = overlap + new String(piece, ISO_8859_1);
                if (window.contains(wanted)) {
                    return true;
                }
                overlap = window.substring(Math.max(0, window.length() - wanted.length()));
            }
        } catch (Refusal refusal) {
            boolean hasGone = refusal.code() == Refusal.Code.ILLEGAL_STATE;
            if (!hasGone) {
                throw refusal;
            }
        }
        return false;
    }

    private Writing with(Writing more) {
        return out -> {
            out.writeStartObject();
            writeFacts(out);
            more.write(out);
            out.writeEndObject();
        };
    }

    private void writeFacts(JsonGenerator out) throws IOException {
        MessageJson.writeEnvelope(start.header(), start.properties(), parcel.deliveryCount(), out);
        out.writeStringField("kind", start.header().kind().name().toLowerCase(Locale.ROOT));
        out.writeNumberField("size", size());
        out.writeStringField("cursor", Long.toString(parcel.key()));
    }

    private int bodyBytes() {
        return start.bytes().length - start.bodyOffset() + parcel.moreBytes();
    }

    /** Without the byte that marks a text's encoding. */
    private int size() {
        return start.header().kind() == BodyKind.TEXT ? Math.max(0, bodyBytes() - 1) : bodyBytes();
    }

    private byte[] firstData() {
        return Arrays.copyOfRange(start.bytes(), start.dataOffset(), start.bytes().length);
    }

    private Reply.Parts laterPieces() {
        return new Reply.Parts() {
            private int index;
            private int fetched;

            @Override
            public byte @Nullable [] next() throws IOException {
                if (fetched >= parcel.moreBytes()) {
                    return null;
                }
                byte[] piece = engine.piece(queue, parcel.key(), index++);
                fetched += piece.length;
                return piece;
            }
        };
    }
}
