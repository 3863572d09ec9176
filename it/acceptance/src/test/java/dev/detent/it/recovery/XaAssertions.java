package dev.detent.it.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Checks on what an {@link XAResource} answers. */
final class XaAssertions {
    private XaAssertions() {}

    static void assertFails(int code, ThrowingCallable step) {
        assertThatExceptionOfType(XAException.class)
                .isThrownBy(step)
                .satisfies(e -> assertThat(e.errorCode).as("the code of %s", e).isEqualTo(code));
    }

    static void assertRolledBack(ThrowingCallable step) {
        assertThatExceptionOfType(XAException.class).isThrownBy(step).satisfies(XaAssertions::assertIsRollback);
    }

    static void assertIsRollback(XAException e) {
        assertThat(e.errorCode).as("the code of %s", e).isBetween(XAException.XA_RBBASE, XAException.XA_RBEND);
    }

    /** Rolls back as a transaction manager does, to which a branch that has gone is as good. */
    static void rollBackIfKnown(XAResource resource, Xid xid) {
        try {
            resource.rollback(xid);
        } catch (XAException e) {
            if (e.errorCode != XAException.XAER_NOTA) {
                assertIsRollback(e);
            }
        }
    }

    static Xid[] inDoubt(XAResource resource) throws XAException {
        return resource.recover(XAResource.TMSTARTRSCAN | XAResource.TMENDRSCAN);
    }

    /** A session whose last branch was completed through its own connection does not wait for its next end. */
    static void completeEmptyBranch(XAResource resource, Xid xid) throws XAException {
        resource.start(xid, XAResource.TMNOFLAGS);
        resource.end(xid, XAResource.TMSUCCESS);
        resource.commit(xid, true);
    }
}
