package dev.detent.it.jms;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import javax.transaction.xa.Xid;

/** Makes the IDs that a transaction manager would. */
public final class Xids {
    private static final AtomicLong LAST = new AtomicLong();

    private record Numbered(long number) implements Xid {
        @Override
        public int getFormatId() {
            return 1;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {1};
        }
    }

    private Xids() {}

    public static Xid next() {
        return new Numbered(LAST.incrementAndGet());
    }
}
