package dev.detent.it.jms;

import jakarta.jms.XAJMSContext;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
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

    /** Does some work in a new branch, and leaves that prepared. */
    public static Xid prepare(XAJMSContext context, Runnable work) throws XAException {
        Xid xid = next();
        XAResource resource = context.getXAResource();
        resource.start(xid, XAResource.TMNOFLAGS);
        work.run();
        resource.end(xid, XAResource.TMSUCCESS);
        resource.prepare(xid);
        return xid;
    }
}
