package dev.detent.it.failover;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Run;
import dev.detent.it.history.Ledger;
import dev.detent.it.recovery.Observer;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Three members, whose wall clocks are hours from each other's and from the clients'. */
final class Group implements AutoCloseable {
    final List<Member> members = new ArrayList<>();
    private final Ledger ledger;
    private int terms;

    Group(Path folder, Ledger ledger) throws Exception {
        this.ledger = ledger;
        members.add(new Member("a", folder, Duration.ofHours(-5)));
        members.add(new Member("b", folder, Duration.ofHours(3)));
        members.add(new Member("c", folder, Duration.ofHours(11)));
    }

    static String urlOf(List<Member> members) {
        return members.stream().map(member -> member.clients.address()).collect(joining(",", "detent://", ""));
    }

    /** On a busy machine a takeover can come unasked, and it ends an administrator's connection. */
    static boolean isOutage(Throwable failure) {
        return failure instanceof JMSException || failure instanceof IOException;
    }

    void start() throws IOException {
        for (Member member : members) {
            member.start();
        }
    }

    void kill() throws IOException {
        for (Member member : members) {
            member.kill();
        }
    }

    List<Member> without(Member member) {
        return members.stream().filter(other -> other != member).toList();
    }

    /** Waits until one of these confirms a send. That counts as a new term, so close the witness of one that goes on. */
    Witness awaitOwnerAmong(List<Member> candidates) {
        terms++;
        return await("an owner")
                .atMost(Run.PATIENCE)
                .pollInSameThread()
                .failFast(() -> members.forEach(Member::requireAliveUnlessKilled))
                .ignoreExceptionsInstanceOf(JMSException.class)
                .until(() -> witnessOf(candidates), Objects::nonNull);
    }

    /** A member that lost its disk has no vote until it has caught up, and the group could not spare another. */
    void awaitFullStrength() {
        await("every member to have a vote")
                .atMost(Run.PATIENCE)
                .ignoreExceptionsMatching(Group::isOutage)
                .untilAsserted(() -> {
                    try (Observer observer = new Observer(members.get(0).data)) {
                        assertThat(observer.roles()).containsExactlyInAnyOrder("ACTIVE", "STANDBY", "STANDBY");
                    }
                });
    }

    private Witness witnessOf(List<Member> candidates) throws Exception {
        Witness witness = new Witness(candidates, ledger, terms);
        if (witness.send().get(Run.PATIENCE.toSeconds(), SECONDS)) {
            return witness;
        }
        witness.close();
        return null;
    }

    @Override
    public void close() throws IOException {
        for (Member member : members) {
            member.close();
        }
    }
}
