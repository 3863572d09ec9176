package dev.detent.runtime;

import dev.detent.wire.frame.Response;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Tells the active engine's clients where the other members are, and again whenever that changes. */
final class MemberAnnouncer {
    private static final long REVIEW_MILLIS = 1000;

    private final Owner owner;
    private final Group group;
    private final Set<Endpoint> audience = new LinkedHashSet<>();
    private Set<String> announced = Set.of();
    private boolean reviewing;

    MemberAnnouncer(Owner owner, Group group) {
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
            audience.add(endpoint);
            reviewLater();
        }
    }

    void remove(Endpoint endpoint) {
        audience.remove(endpoint);
    }

    private void reviewLater() {
        if (!reviewing && !audience.isEmpty()) {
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
            audience.forEach(
                    endpoint -> endpoint.send(members, owner.fence().recentProof()));
        }
    }
}
