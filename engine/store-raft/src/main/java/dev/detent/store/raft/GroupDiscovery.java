package dev.detent.store.raft;

import dev.detent.store.raft.config.GroupSettings;
import dev.detent.store.raft.config.Peer;
import dev.detent.store.raft.net.ThreadScope;
import dev.detent.store.raft.replica.Identity;
import dev.detent.store.raft.replica.Identity.Standing;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Settles which group a member belongs to: it joins its leader's, founds a new one, or retires from a superseded one. */
final class GroupDiscovery {
    private static final Logbook LOG = Logbook.of(GroupDiscovery.class);
    private static final long POLL_MILLIS = 10;
    private static final int MAX_STRANGERS = 100;

    private final GroupSettings settings;
    private final MemberFiles files;
    private final Set<UUID> superseded = ConcurrentHashMap.newKeySet();

    /** Members of other groups that have been warned of. */
    private final Set<String> strangers = ConcurrentHashMap.newKeySet();

    private volatile Identity identity;

    GroupDiscovery(GroupSettings settings, MemberFiles files) throws IOException {
        this.settings = settings;
        this.files = files;
        identity = files.identityFor(settings);
        if (identity.standing() == Standing.RETIRED) {
            throw retirement();
        }
    }

    Identity identity() {
        return identity;
    }

    /** Whether both members are in one group, or may yet be. */
    boolean isSameGroup(MemberStatus status) {
        UUID own = identity.group();
        UUID other = status.identity().group();
        return own == null || other == null || own.equals(other);
    }

    /** Takes news only from peers that this member dials, so that a recovered copy of its folder cannot retire it. */
    void heard(MemberStatus status) {
        Identity other = status.identity();
        superseded.addAll(other.superseded());
        if (!isSameGroup(status) && strangers.size() < MAX_STRANGERS && strangers.add(other.voter())) {
            LOG.write(
                    "DET3212W",
                    "The member " + other.id() + " has the store " + other.group() + ", and this one has "
                            + identity.group() + ". One of them can join the other only with an empty folder.");
        }
    }

    /** Waits until this member knows its group, and may run in it. Returns false if the threads are stopped first. */
    boolean awaitGroup(StatusPoller poller, ThreadScope threads) throws IOException {
        return findGroup(poller, threads) && greetAll(poller, threads);
    }

    private boolean findGroup(StatusPoller poller, ThreadScope threads) throws IOException {
        List<Peer> others = settings.othersAmong(settings.peers());
        if (identity.group() == null) {
            LOG.write(
                    "DET3201I",
                    "This member has no store yet. It waits for its group's leader, or for all of " + others);
        }
        while (identity.group() == null) {
            poller.call(others);
            List<MemberStatus> statuses = poller.statuses();
            Optional<Identity> leader = statuses.stream()
                    .filter(MemberStatus::leads)
                    .map(MemberStatus::identity)
                    .filter(other -> !superseded.contains(other.group()))
                    .findFirst();
            if (leader.isPresent()) {
                UUID group = Objects.requireNonNull(leader.get().group());
                identity = files.enter(
                        identity, group, Standing.JOINER, leader.get().superseded());
            } else if (mayFound(statuses, others.size())) {
                Optional<String> bar = settings.barToNewStore();
                if (bar.isPresent()) {
                    throw new IOException(
                            "No member of the group has a store. Are their volumes mounted? " + bar.get());
                }
                identity = files.enter(identity, UUID.randomUUID(), Standing.FOUNDER, List.of());
            } else if (!threads.pause(POLL_MILLIS)) {
                return false;
            }
        }
        return true;
    }

    /** A member that does not answer might have the store, so all must say that they have none. */
    private boolean mayFound(List<MemberStatus> statuses, int expected) {
        return statuses.size() == expected
                && statuses.stream()
                        .map(MemberStatus::identity)
                        .allMatch(other -> other.group() == null && other.id().compareTo(settings.id()) > 0);
    }

    /** Members that return after a forced recovery must hear of it before they can elect one of themselves. */
    private boolean greetAll(StatusPoller poller, ThreadScope threads) throws IOException {
        poller.call(settings.othersAmong(settings.peers()));
        while (!poller.hasTriedAll()) {
            if (!threads.pause(POLL_MILLIS)) {
                return false;
            }
        }
        retireIfSuperseded();
        return true;
    }

    void retireIfSuperseded() throws IOException {
        if (superseded.contains(identity.group())) {
            identity = identity.in(identity.group(), Standing.RETIRED, identity.superseded())
                    .saveTo(files.disk());
            throw retirement();
        }
    }

    private static IOException retirement() {
        return new IOException("A forced recovery has made a new group in place of this member's. Start the member"
                + " on an empty folder. Keep this one if the old group went on confirming: `detent raft recover`"
                + " makes a separate group from it.");
    }
}
