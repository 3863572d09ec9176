package dev.detent.runtime.connection;

import dev.detent.runtime.Group;
import dev.detent.runtime.Owner;
import dev.detent.wire.frame.Response;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Tells the active engine's clients where the other members are, and again whenever that changes. */
public final class MemberAnnouncer {
    private static final long REVIEW_MILLIS = 1000;

    private final Owner owner;
    private final Group group;
    private final Set<Endpoint> clients = new LinkedHashSet<>();
    private Set<String> announced = Set.of();
    private boolean reviewing;

    public MemberAnnouncer(Owner owner, Group group) {
        this.owner = owner;
        this.group = group;
    }

    Response.Members members() {
        return group.isShared()
                ? new Response.Members(
                        Response.Members.Role.ACTIVE, owner.broker().identity().store(), group.addresses(), null)
                : new Response.Members(Response.Members.Role.ALONE, "", List.of(), null);
    }

    /** Call it before the welcome. */
    void add(Endpoint endpoint) {
        if (group.isShared()) {
            Response.Members members = members();
            announceIfNew(members);
            endpoint.send(members, owner.fence().proof());
            clients.add(endpoint);
            reviewLater();
        }
    }

    void remove(Endpoint endpoint) {
        clients.remove(endpoint);
    }

    private void reviewLater() {
        if (!reviewing && !clients.isEmpty()) {
            reviewing = true;
            owner.handleAfter(REVIEW_MILLIS, () -> {
                reviewing = false;
                announceIfNew(members());
                reviewLater();
            });
        }
    }

    private void announceIfNew(Response.Members members) {
        Set<String> addresses = Set.copyOf(members.addresses());
        if (!addresses.equals(announced)) {
            announced = addresses;
            clients.forEach(endpoint -> endpoint.send(members, owner.fence().recentProof()));
        }
    }
}
