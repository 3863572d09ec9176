package dev.detent.runtime.connection;

import dev.detent.core.Broker;
import dev.detent.core.audit.Actor;
import dev.detent.core.client.Client;
import dev.detent.core.rights.Principal;
import dev.detent.runtime.Owner;
import dev.detent.runtime.backup.LiveBackup;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.util.function.Consumer;

/** Serves one connection's admin commands and its backup. */
final class AdminRequests {
    private final Owner owner;
    private final Broker broker;
    private final Client client;
    private final LiveBackup.Reader backup;

    AdminRequests(Owner owner, Client client, Consumer<Response> backupAnswers) {
        this.owner = owner;
        this.broker = owner.broker();
        this.client = client;
        this.backup = owner.backup().newReader(backupAnswers);
    }

    /** Without a login the whole request is refused, for its first command. */
    void serve(Request.Admin admin, Consumer<Response> answer) {
        Actor actor = actorWith(admin.token());
        if (!admin.commands().isEmpty() && actor.principal().proof() == Principal.Proof.NONE) {
            broker.administration().rights().check(actor, admin.commands().get(0));
        }
        broker.administration()
                .run(actor, admin.commands(), results -> answer.accept(new Response.Results(admin.call(), results)));
    }

    void serve(Request.Backup part) {
        Actor actor = actorWith(part.token());
        broker.administration().rights().checkCopyOfStore(actor);
        backup.serve(part);
        if (part.part() == 0) {
            broker.audit().viewed(actor, "A backup of the whole store");
        }
    }

    void end() {
        backup.end("The connection has ended");
    }

    /** A request may bring the admin token, whatever its connection's login. */
    private Actor actorWith(String token) {
        Actor own = client.rights().actor();
        if (token.isEmpty() || own.principal().hasAdminToken()) {
            return own;
        }
        if (!owner.terms().isAdminToken(token)) {
            throw broker.rights().refuse(own, "Administration", "That is not this engine's admin token");
        }
        client.status().noteToken();
        return new Actor(Principal.TOKEN_HOLDER, own.address(), own.via());
    }
}
