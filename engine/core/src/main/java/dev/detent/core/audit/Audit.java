package dev.detent.core.audit;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.Refusal;
import org.jspecify.annotations.Nullable;

/** Takes entries for the audit log. No call blocks or fails, and the log adds the time. */
public interface Audit {
    /** A command that its sender had the right to give. Its secrets are left out. */
    void changed(Actor actor, AdminCommand command, @Nullable Refusal failure);

    /** A login that failed, or a request without the right. */
    void refused(Actor actor, String what, String reason);

    /** A view of message bodies. */
    void viewed(Actor actor, String what);

    /** Runs the action on the owner's thread once the changes so far are stored, or cannot be: at once, if it can. */
    void afterWriting(Runnable action);
}
