package dev.detent.store.raft.ratis;

import dev.detent.store.Checksums;
import dev.detent.store.raft.net.Connection;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.server.raftlog.segmented.SegmentedRaftLogFormat;
import org.apache.ratis.thirdparty.com.google.protobuf.CodedInputStream;
import org.apache.ratis.thirdparty.com.google.protobuf.CodedOutputStream;

/** The bytes of one file of Ratis's log. Each entry is a length, a body and a checksum, written over zeros. */
final class RatisLogFile {
    private static final int SECTOR_BYTES = 512;
    private static final int LONGEST_VARINT = 10;

    private final byte[] bytes;
    /** From here on there are only zeros. */
    private final int filled;

    RatisLogFile(byte[] bytes) {
        this.bytes = bytes;
        int end = bytes.length;
        while (end > 0 && bytes[end - 1] == 0) {
            end--;
        }
        filled = end;
    }

    int start() {
        return Math.min(SegmentedRaftLogFormat.getHeaderLength(), bytes.length);
    }

    boolean isEmptyFrom(int at) {
        return at >= filled;
    }

    boolean hasWholeEntryAt(int at) {
        if (isEmptyFrom(at) || lengthAt(at) <= 0 || after(at) > bytes.length) {
            return false;
        }
        int seal = after(at) - Integer.BYTES;
        return ByteBuffer.wrap(bytes).getInt(seal) == Checksums.of(ByteBuffer.wrap(bytes, at, seal - at));
    }

    LogEntryProto entryAt(int at) throws IOException {
        int length = lengthAt(at);
        return LogEntryProto.parser().parseFrom(bytes, after(at) - Integer.BYTES - length, length);
    }

    int after(int at) {
        int length = lengthAt(at);
        return at + CodedOutputStream.computeUInt32SizeNoTag(length) + length + Integer.BYTES;
    }

    /**
     * Whether an entry that is not whole was never synced. A kill leaves zeros from some byte on, and a power cut leaves
     * whole sectors of them. A message may have such zeros too, so they prove nothing if a whole entry follows.
     */
    boolean isTornAt(int at) {
        if (isWholeButForABitOfItsLength(at)) {
            return false;
        }
        int boundary = (at / SECTOR_BYTES + 1) * SECTOR_BYTES;
        if (isZero(at, boundary)) {
            return true;
        }
        if (lengthAt(at) <= 0) {
            return false;
        }
        int next = after(at);
        return next > filled
                || (!hasWholeEntryAt(next)
                        && IntStream.iterate(boundary, sector -> sector < next, sector -> sector + SECTOR_BYTES)
                                .anyMatch(sector -> isZero(sector, sector + SECTOR_BYTES)));
    }

    /** Such an entry can seem to run on into the zeros, and so hide all that follows it. */
    private boolean isWholeButForABitOfItsLength(int at) {
        boolean whole = false;
        for (int index = at; index < Math.min(filled, at + Integer.BYTES); index++) {
            byte found = bytes[index];
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                bytes[index] = (byte) (found ^ (1 << bit));
                whole |= hasWholeEntryAt(at);
            }
            bytes[index] = found;
        }
        return whole;
    }

    private boolean isZero(int from, int to) {
        return IntStream.range(from, Math.min(to, filled)).allMatch(at -> bytes[at] == 0);
    }

    /** -1 if no entry can be that long. */
    private int lengthAt(int at) {
        try {
            int length = CodedInputStream.newInstance(Arrays.copyOfRange(bytes, at, at + LONGEST_VARINT))
                    .readRawVarint32();
            return length < 0 || length > Connection.MAX_BYTES ? -1 : length;
        } catch (IOException malformed) {
            return -1;
        }
    }
}
