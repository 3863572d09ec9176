package dev.detent.it.jms;

import dev.detent.wire.BranchId;
import jakarta.jms.XAJMSContext;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicLong;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Makes the IDs that a transaction manager would. */
public final class Xids {
    private static final AtomicLong LAST = new AtomicLong();

    private Xids() {}

    public static Xid next() {
        return new BranchId(1, HexFormat.of().toHexDigits(LAST.incrementAndGet()), "01");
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
