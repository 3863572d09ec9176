package dev.detent.store.file;

import dev.detent.store.Checksums;
import dev.detent.wire.Formats;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.UUID;

/** The start of a file: its kind, the format version, the store's identity and a payload, under one checksum. */
record Envelope(UUID store, ByteBuffer payload) {
    static final int VERSION = 1;

    static final int PREFIX_BYTES = 28;

    /** Far more than any manifest needs. A damaged length must not have a whole file read into memory. */
    private static final int MAX_PAYLOAD_BYTES = 1 << 24;

    /** Each kind's magic number spells four letters. */
    enum Kind {
        MANIFEST(0x44544d46, 3 * Long.BYTES + 1),
        SEGMENT(0x44545347, 3 * Long.BYTES + Integer.BYTES),
        CHECKPOINT(0x44544350, Long.BYTES),
        BACKUP(0x4454424b, 3 * Long.BYTES);

        private final int magic;
        private final int leastPayloadBytes;

        Kind(int magic, int leastPayloadBytes) {
            this.magic = magic;
            this.leastPayloadBytes = leastPayloadBytes;
        }
    }

    static Envelope read(FileWindow file, Kind kind) throws IOException {
        ByteBuffer prefix = file.require(0, PREFIX_BYTES);
        int magic = prefix.getInt();
        int version = prefix.getInt();
        var store = new UUID(prefix.getLong(), prefix.getLong());
        int length = prefix.getInt();
        if (magic != kind.magic || length < 0 || length > MAX_PAYLOAD_BYTES) {
            throw file.damage(0, "the header is not valid");
        }
        if (!file.holds((long) PREFIX_BYTES + length, Integer.BYTES)) {
            throw file.damage(0, "the header has a wrong length, or the file has been cut short");
        }
        int checksum = file.require((long) PREFIX_BYTES + length, Integer.BYTES).getInt();
        ByteBuffer sealed = file.require(0, PREFIX_BYTES + length);
        if (checksum != Checksums.of(sealed)) {
            throw file.damage(0, "the header fails its checksum");
        }
        Formats.requireKnown(file.path(), version, VERSION);
        if (length < kind.leastPayloadBytes) {
            throw file.damage(0, "the header is too short");
        }
        return new Envelope(
                store,
                ByteBuffer.allocate(length).put(sealed.position(PREFIX_BYTES)).flip());
    }

    static Envelope read(FileWindow file, Kind kind, UUID store) throws IOException {
        Envelope envelope = read(file, kind);
        if (!envelope.store.equals(store)) {
            throw file.damage(0, "the file belongs to store " + envelope.store + ", not to " + store);
        }
        return envelope;
    }

    int bytes() {
        return PREFIX_BYTES + payload.limit() + Integer.BYTES;
    }

    ByteBuffer encode(Kind kind) {
        ByteBuffer out = ByteBuffer.allocate(bytes())
                .putInt(kind.magic)
                .putInt(VERSION)
                .putLong(store.getMostSignificantBits())
                .putLong(store.getLeastSignificantBits())
                .putInt(payload.limit())
                .put(payload.duplicate());
        return out.putInt(Checksums.of(out.slice(0, out.position()))).flip();
    }
}
