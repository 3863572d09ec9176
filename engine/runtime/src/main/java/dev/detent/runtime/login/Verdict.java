package dev.detent.runtime.login;

import dev.detent.core.rights.Principal;
import dev.detent.wire.Refusal;

/** What came of a login. */
public sealed interface Verdict {
    record Admitted(Principal principal) implements Verdict {}

    /**
     * A login that failed.
     *
     * @param answer for the client
     * @param cause for the audit log, which may tell more
     */
    record Denied(Kind kind, String answer, String cause) implements Verdict {
        /** Only a wrong login is refused for good. A reconnecting client waits out the others. */
        public Refusal refusal() {
            return new Refusal(kind == Kind.WRONG ? Refusal.Code.NOT_AUTHORISED : Refusal.Code.LIMIT, answer);
        }
    }

    enum Kind {
        WRONG,
        BLOCKED,
        CROWDED_OUT,
        UNCHECKED
    }

    static Denied wrong(String cause) {
        return new Denied(Kind.WRONG, "The user name or password is wrong", cause);
    }

    static Denied unchecked(String cause) {
        return new Denied(Kind.UNCHECKED, "The login cannot be checked just now: try again", cause);
    }

    static Denied of(Kind kind, String reason) {
        return new Denied(kind, reason, reason);
    }
}
