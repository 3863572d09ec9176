package dev.detent.runtime.connection;

import dev.detent.core.Quiescence;
import dev.detent.core.audit.Actor;
import dev.detent.core.audit.Via;
import dev.detent.core.rights.Principal;
import dev.detent.runtime.Credentials;
import dev.detent.runtime.Loop;
import dev.detent.runtime.Owner;
import dev.detent.runtime.Peer;
import dev.detent.runtime.login.Logins;
import dev.detent.runtime.login.Verdict;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.util.List;

/** Takes a new connection from its first byte to its welcome, or turns it away. */
final class Admission {
    static final int GREETING_BYTES = 4096;
    static final String NEEDS_CERTIFICATE = "This engine needs a client certificate: set tls.certificate";

    /** From the greeting to the welcome. Each check has a deadline of its own, but a shared store may stall too. */
    private static final long LOGIN_MILLIS = 60_000;

    private final Owner owner;
    private final Endpoint endpoint;
    private final Peer peer;
    private Loop.Timer deadline = Loop.Timer.NONE;
    private Runnable withdrawLogin = Logins.NOTHING;
    private boolean greeted;
    private boolean over;

    Admission(Owner owner, Endpoint endpoint, Peer peer) {
        this.owner = owner;
        this.endpoint = endpoint;
        this.peer = peer;
    }

    void begin() {
        if (!over) {
            long patience = owner.terms().greetingMillis();
            dropAfter(patience, "No greeting came within " + patience + " ms");
        }
    }

    void greet(Request request) {
        if (greeted || !(request instanceof Request.Hello || request instanceof Request.Locate)) {
            throw new Refusal(Refusal.Code.PROTOCOL, "a connection starts with one greeting, and waits for its answer");
        }
        greeted = true;
        dropAfter(LOGIN_MILLIS, "The login took too long");
        if (request instanceof Request.Hello hello) {
            logIn(hello);
        } else {
            owner.fence().ifStillOwner(this::sayWhere);
        }
    }

    /** The connection has ended. */
    void end() {
        over = true;
        deadline.cancel();
        withdrawLogin.run();
    }

    private void logIn(Request.Hello hello) {
        if (lacksCertificate() && !owner.terms().isAdminToken(hello.login())) {
            owner.broker().audit().refused(as(Principal.ANONYMOUS), "Log in", NEEDS_CERTIFICATE);
            throw new Refusal(Refusal.Code.NOT_AUTHORISED, NEEDS_CERTIFICATE);
        }
        Credentials credentials =
                new Credentials(hello.login(), peer.encryption().subject(), peer.name(), Via.CLIENT);
        Runnable withdraw =
                owner.logins().check(credentials, verdict -> owner.fence().ifStillOwner(() -> decide(hello, verdict)));
        if (!endpoint.isAdmitted()) {
            withdrawLogin = withdraw;
        }
    }

    private void decide(Request.Hello hello, Verdict verdict) {
        if (over) {
            return;
        }
        if (verdict instanceof Verdict.Denied denied) {
            endpoint.refuse(denied.refusal().code(), denied.answer());
            return;
        }
        Principal principal = ((Verdict.Admitted) verdict).principal();

        if (!findsRoom(owner.broker().users().isAdministrator(principal))) {
            return;
        }
        if (owner.isHeldAgainst(principal)) {
            endpoint.hangUp(
                    Refusal.Code.STOPPING,
                    "The engine was restored from a backup, and is held until an administrator releases it");
        } else if (owner.broker().quiescence().turnsAway(hello.identity(), principal)) {
            endpoint.hangUp(Refusal.Code.STOPPING, Quiescence.REASON);
        } else {
            deadline.cancel();
            withdrawLogin = Logins.NOTHING; // It holds the password.
            endpoint.welcome(hello, as(principal));
        }
    }

    private void sayWhere() {
        Response.Members members = owner.announcer().members();
        endpoint.send(
                lacksCertificate() ? new Response.Members(members.role(), members.store(), List.of(), null) : members,
                0);
        endpoint.hangUp(Refusal.Code.STOPPING, "That is all");
    }

    private boolean lacksCertificate() {
        return peer.lacksCertificate(owner.settings().settings());
    }

    private boolean findsRoom(boolean forAdministrator) {
        try {
            owner.endpoints().checkRoom(forAdministrator);
            return true;
        } catch (Refusal full) {
            endpoint.drop(full.code(), full.reason());
            return false;
        }
    }

    private void dropAfter(long millis, String reason) {
        deadline.cancel();
        deadline = owner.handleAfter(millis, () -> endpoint.drop(Refusal.Code.STOPPING, reason));
    }

    private Actor as(Principal principal) {
        return new Actor(principal, peer.name(), Via.CLIENT);
    }
}
