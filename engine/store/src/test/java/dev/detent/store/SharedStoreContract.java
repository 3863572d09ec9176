package dev.detent.store;

import static dev.detent.store.Rig.bytes;
import static dev.detent.store.shared.Member.Role.ABSENT;
import static dev.detent.store.shared.Member.Role.ACTIVE;
import static dev.detent.store.shared.Member.Role.STANDBY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.detent.store.shared.Member;
import dev.detent.store.shared.NewStore;
import dev.detent.store.shared.SharedStore;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** What every {@link SharedStore} must do. Each test has a new store, of three members numbered from 0. */
public abstract class SharedStoreContract {
    protected static final int MEMBERS = 3;

    private final List<Seat> seats = new ArrayList<>();
    private final NavigableMap<Long, byte[]> confirmed = new TreeMap<>();

    /** Starts a member at {@link #addressOf its address}, or starts it again. Segments should be small. */
    protected abstract SharedStore join(int member) throws IOException;

    /** Parts a member from the rest. Its threads run on. */
    protected abstract void cutOff(int member) throws IOException;

    protected abstract void reconnect(int member) throws IOException;

    /** Claims the store's place for a restore, while no member runs. */
    protected abstract NewStore create() throws IOException;

    /** Runs after each test, once the members have left. */
    protected void cleanUp() throws Exception {}

    protected static String addressOf(int member) {
        return "member-" + member + ":7414";
    }

    @AfterEach
    void leave() throws Exception {
        try {
            stopAll();
        } finally {
            cleanUp();
        }
    }

    @Nested
    class AsALog extends LogContract {
        @Override
        protected Rig openRig() throws IOException {
            return startAll().rig;
        }
    }

    @Test
    void standbysFollowEachBatchAsItIsCommitted() throws IOException {
        Seat owner = startAll();
        for (int length : new int[] {1, 3000, 3 << 20, 1}) {
            store(owner, length);
            for (Seat standby : others(owner)) {
                awaitConfirmedAt(standby);
                assertThat(standby.opening).isNotDone();
            }
        }
    }

    @Test
    void aStandbyTakesOverFromAnOwnerThatLeaves() throws IOException {
        Seat first = startAll();
        long position = store(first, 500);
        byte[] unflushed = bytes(1, 70);
        confirmed.put(first.rig.append(unflushed), unflushed);
        first.stop();

        Seat second = awaitOwner();
        assertSucceeds(second, first.rig);
        assertThat(second.rig.read(List.of(new Log.Extent(position, 500)))).containsExactly(confirmed.get(position));
        store(second, 10);
        awaitConfirmedAt(others(second).get(0));
    }

    @Test
    void aStaleOwnerConfirmsNothingAndReturnsAsAStandby() throws IOException {
        Seat stale = startAll();
        store(stale, 100);
        long durable = stale.rig.log.durablePosition();
        cutOff(stale.member);
        Seat successor = awaitOwnerAmong(others(stale));
        assertSucceeds(successor, stale.rig);
        reconnect(stale.member);

        stale.rig.append(bytes(1, 100));
        stale.rig.log.flush();
        stale.rig.await(() -> !stale.rig.losses.isEmpty());
        assertThat(stale.rig.log.durablePosition()).isEqualTo(durable);
        stale.rig.log.close();
        assertThat(stale.rig.losses).hasSize(1);

        stale.nextTerm();
        store(successor, 100);
        awaitConfirmedAt(stale);
        assertThat(stale.opening).isNotDone();
    }

    @Test
    void aRestartFindsTheCheckpointTheLaterBatchesAndTheLiveSegments() throws IOException {
        Seat first = startAll();
        long old = store(first, 100);
        first.rig.fillTo(4);
        long checkpoint = first.rig.log.durablePosition();
        byte[][] blocks = {bytes(1, 10), new byte[0], bytes(2, 2_000_000)};
        assertThat(first.rig.checkpoint(bytes(3, 10))).isTrue();
        assertThat(first.rig.checkpoint(blocks)).isTrue();
        first.rig.log.release(2);
        long later = store(first, 30);
        stopAll();

        Seat second = startAll();
        Rig rig = second.rig;
        assertThat(rig.ownership.store()).isEqualTo(first.rig.ownership.store());
        assertThat(rig.ownership.epoch()).isGreaterThan(first.rig.ownership.epoch());
        assertThat(rig.log.durablePosition()).isEqualTo(later + 30);
        assertThat(rig.batches.get(later)).isEqualTo(confirmed.get(later));
        assertThat(rig.log.segments()).contains(1, 3, 4);
        assertThat(rig.read(List.of(new Log.Extent(old, 100)))).containsExactly(confirmed.get(old));
        if (second.member == first.member || !rig.blocks.isEmpty()) {
            assertThat(rig.ownership.checkpoint()).isEqualTo(checkpoint);
            assertThat(rig.blocks).containsExactly(blocks);
            assertThat(rig.batches).containsOnlyKeys(later);
        } else {
            // A member that has no checkpoint of its own yet must still have the whole log.
            assertThat(rig.batches).containsKey(old);
        }
    }

    @Test
    void aStandbyThatFellBehindAReleaseStartsOver() throws IOException {
        Seat owner = startAll();
        Seat behind = others(owner).get(0);
        store(owner, 100);
        awaitConfirmedAt(behind);
        cutOff(behind.member);
        owner.rig.fillTo(4);
        assertThat(owner.rig.checkpoint(bytes(1, 50))).isTrue();
        owner.rig.releaseBelow(4);
        // This checkpoint waits its turn behind the releases.
        assertThat(owner.rig.checkpoint(bytes(1, 50))).isTrue();
        confirmed.clear();
        store(owner, 100);

        reconnect(behind.member);
        awaitConfirmedAt(behind);
        assertThat(behind.rig.startsOver).isPositive();
        assertThat(behind.rig.blocks).containsExactly(bytes(1, 50));
    }

    @Test
    void membersShowTheirRolesAndLag() throws IOException {
        Seat owner = startAll();
        Seat present = others(owner).get(0);
        Seat absent = others(owner).get(1);
        store(owner, 100);
        soon().untilAsserted(() -> assertThat(owner.store.members())
                .extracting(Member::address, Member::role, Member::lagBytes)
                .containsExactlyInAnyOrder(
                        tuple(addressOf(owner.member), ACTIVE, 0L),
                        tuple(addressOf(present.member), STANDBY, 0L),
                        tuple(addressOf(absent.member), STANDBY, 0L)));
        assertThat(owner.store.members()).extracting(Member::id).doesNotHaveDuplicates();
        soon().untilAsserted(() -> assertThat(present.store.members())
                .extracting(Member::address, Member::role)
                .contains(tuple(addressOf(owner.member), ACTIVE), tuple(addressOf(present.member), STANDBY)));

        cutOff(absent.member);
        soon().untilAsserted(() -> assertThat(owner.store.members())
                .extracting(Member::address, Member::role)
                .contains(tuple(addressOf(absent.member), ABSENT)));
        reconnect(absent.member);
    }

    @Test
    void closingTheStoreEndsTheWaitOfItsStandby() throws IOException {
        Seat standby = others(startAll()).get(0);
        standby.stop();
        assertThatThrownBy(() -> standby.opening.get(1, TimeUnit.MINUTES))
                .isInstanceOf(ExecutionException.class)
                .hasCauseInstanceOf(IOException.class);
    }

    @Test
    void aPublishedStoreIsServedAndItsPlaceIsTaken() throws IOException {
        Rig filler;
        byte[] body = bytes(1, 5000);
        long position;
        try (NewStore made = create()) {
            filler = new Rig(1, rig -> made.newLog(rig.owner::add)).open();
            position = filler.store(body);
            assertThat(filler.checkpoint(bytes(2, 20))).isTrue();
            filler.log.close();
            made.publish();
        }

        Rig rig = startAll().rig;
        assertThat(rig.ownership.store()).isEqualTo(filler.ownership.store());
        assertThat(rig.blocks).containsExactly(bytes(2, 20));
        assertThat(rig.read(List.of(new Log.Extent(position, body.length)))).containsExactly(body);
        stopAll();
        assertThatIOException().isThrownBy(this::create);
    }

    @Test
    void aStoreThatWasNotPublishedLeavesNothing() throws IOException {
        Rig filler;
        try (NewStore made = create()) {
            filler = new Rig(1, rig -> made.newLog(rig.owner::add)).open();
            filler.store(bytes(1, 100));
            filler.checkpoint(bytes(2, 20));
            filler.log.close();
        }

        Rig rig = startAll().rig;
        assertThat(rig.ownership.store()).isNotEqualTo(filler.ownership.store());
        assertThat(rig.blocks).isEmpty();
        assertThat(rig.batches).isEmpty();
    }

    /** Starts every member, and returns the one that comes to own the log. */
    private Seat startAll() throws IOException {
        for (int member = 0; member < MEMBERS; member++) {
            seats.add(new Seat(member));
        }
        return awaitOwner();
    }

    /** The owner goes first, since it may need the others to finish its writes. */
    private void stopAll() throws IOException {
        for (Seat seat : List.copyOf(seats)) {
            if (seat.isOwner()) {
                seat.stop();
            }
        }
        for (Seat seat : List.copyOf(seats)) {
            seat.stop();
        }
    }

    private Seat awaitOwner() {
        return awaitOwnerAmong(seats);
    }

    private static Seat awaitOwnerAmong(List<Seat> candidates) {
        Seat first = soon().until(
                        () -> candidates.stream()
                                .filter(seat -> seat.opening.isDone())
                                .findFirst()
                                .orElse(null),
                        Objects::nonNull);
        first.opening.join();
        return first;
    }

    private List<Seat> others(Seat seat) {
        return seats.stream().filter(other -> other != seat).toList();
    }

    private long store(Seat owner, int length) {
        byte[] batch = bytes(confirmed.size(), length);
        long position = owner.rig.store(batch);
        confirmed.put(position, batch);
        return position;
    }

    private void awaitConfirmedAt(Seat standby) {
        soon().until(() -> standby.rig.batches.containsKey(confirmed.lastKey()));
        assertSawJustWhatWasConfirmed(standby.rig);
    }

    private void assertSawJustWhatWasConfirmed(Rig rig) {
        assertThat(rig.batches.keySet()).isEqualTo(confirmed.keySet());
        for (Map.Entry<Long, byte[]> batch : confirmed.entrySet()) {
            assertThat(rig.batches.get(batch.getKey())).isEqualTo(batch.getValue());
        }
    }

    private void assertSucceeds(Seat successor, Rig predecessor) {
        Rig rig = successor.rig;
        assertSawJustWhatWasConfirmed(rig);
        assertThat(rig.ownership.store()).isEqualTo(predecessor.ownership.store());
        assertThat(rig.ownership.epoch()).isGreaterThan(predecessor.ownership.epoch());
        assertThat(rig.log.durablePosition()).isEqualTo(predecessor.log.durablePosition());
        assertThat(rig.log.nextPosition()).isGreaterThanOrEqualTo(rig.log.durablePosition());
        assertThat(rig.log.segments()).isEqualTo(predecessor.log.segments());
    }

    protected static ConditionFactory soon() {
        return Awaitility.await()
                .atMost(Rig.PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .dontCatchUncaughtExceptions();
    }

    /** A running member, in one of its terms. */
    private final class Seat {
        final int member;
        final SharedStore store;
        Rig rig;
        CompletableFuture<Rig> opening;

        Seat(int member) throws IOException {
            this.member = member;
            store = join(member);
            nextTerm();
        }

        void nextTerm() {
            rig = new Rig(member, it -> store.nextTerm(it.owner::add));
            opening = rig.openAside();
        }

        boolean isOwner() {
            return opening.isDone() && !opening.isCompletedExceptionally();
        }

        void stop() throws IOException {
            seats.remove(this);
            if (isOwner()) {
                rig.log.close();
            }
            store.close();
            // It may have come to own the log just before its store closed.
            soon().until(opening::isDone);
            if (isOwner()) {
                rig.log.close();
            }
        }
    }
}
