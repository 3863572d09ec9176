package dev.detent.store.raft;

import static org.junit.platform.commons.support.ReflectionSupport.findMethod;
import static org.junit.platform.commons.support.ReflectionSupport.invokeMethod;
import static org.junit.platform.commons.support.ReflectionSupport.tryToReadFieldValue;

import dev.detent.store.raft.net.ThreadScope;
import dev.detent.store.raft.ratis.RatisNode;
import dev.detent.store.shared.SharedStore;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.ratis.proto.RaftProtos.RaftPeerRole;
import org.apache.ratis.server.RaftServer.Division;
import org.apache.ratis.util.LifeCycle;
import org.junit.platform.commons.function.Try;

/**
 * Stands in for the election timers of members whose own are too long to ring. It runs one out only if that member has no
 * leader that could reach it, so a starved thread never brings an election about. Ratis takes no clock, hence the reflection.
 */
final class Timers implements AutoCloseable {
    private record Seen(Division member, RaftPeerRole role, long term) {}

    private final Supplier<Collection<SharedStore>> connected;
    private final ThreadScope threads = new ThreadScope();
    private List<Seen> before = List.of();
    private int turn;

    Timers(Supplier<Collection<SharedStore>> connected) {
        this.connected = connected;
        threads.start("timers", () -> {
            while (threads.pause(25)) {
                review();
            }
        });
    }

    /** The members are read one by one, so it takes two equal readings to know that no election is under way. */
    private void review() {
        List<Seen> now = connected.get().stream()
                .map(Timers::divisionOf)
                .filter(Objects::nonNull)
                .filter(Timers::isVoting)
                .map(member -> new Seen(
                        member,
                        member.getInfo().getCurrentRole(),
                        member.getInfo().getCurrentTerm()))
                .toList();
        if (now.equals(before) && now.stream().noneMatch(seen -> seen.role == RaftPeerRole.CANDIDATE)) {
            List<Division> leaderless = now.stream()
                    .map(Seen::member)
                    .filter(member -> now.stream().noneMatch(other -> leads(other, member)))
                    .toList();
            if (!leaderless.isEmpty()) {
                runOut(leaderless.get(turn++ % leaderless.size()));
            }
        }
        before = now;
    }

    private static boolean leads(Seen leader, Division member) {
        return leader.role == RaftPeerRole.LEADER && leader.member.getRaftConf().getPeer(member.getId()) != null;
    }

    private static boolean isVoting(Division member) {
        return member.getInfo().getLifeCycleState() == LifeCycle.State.RUNNING
                && member.getRaftConf().getPeer(member.getId()) != null;
    }

    /** As the timer does it: with a pre-vote. */
    private static void runOut(Division member) {
        synchronized (member) {
            if (isVoting(member) && member.getInfo().isFollower()) {
                invokeMethod(
                        findMethod(member.getClass(), "changeToCandidate", boolean.class)
                                .orElseThrow(),
                        member,
                        false);
            }
        }
    }

    private static Division divisionOf(SharedStore store) {
        RatisNode node = ((Leadership) field(RaftStore.class, "leadership", (RaftStore) store)).node();
        return node == null ? null : (Division) field(RatisNode.class, "division", node);
    }

    private static <T> Object field(Class<T> type, String name, T owner) {
        return Try.call(() -> type.getDeclaredField(name))
                .andThen(field -> tryToReadFieldValue(field, owner))
                .getOrThrow(IllegalStateException::new);
    }

    @Override
    public void close() {
        threads.stopAndJoin();
    }
}
