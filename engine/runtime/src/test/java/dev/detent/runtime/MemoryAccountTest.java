package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.PLAIN;
import static dev.detent.runtime.Caller.TRANSACTED;
import static dev.detent.wire.Refusal.Code.LIMIT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.core.index.Footprint;
import dev.detent.core.state.Memory;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Mark;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is charged to the account of memory comes back, and a full account lets the engine be emptied. */
class MemoryAccountTest extends MachineFixture {
    private static final long HOUR = 3_600_000;
    private static final int DEEP = 20_000;
    /** Some heaps of deadlines, which are not worth a sweep. */
    private static final long KEPT_INDEX_BYTES = 100_000;

    @Test
    void theGroupsThatWereHeldGoWithTheirSubscription() throws IOException {
        start();
        List<Long> before = charges();
        Caller subscriber = Caller.of(machine);
        subscriber.consume(TOPIC);
        caller.succeeds(sendOf(note(TOPIC).with("JMSXGroupID", "a")));
        assertThat(subscriber.letters()).hasSize(1);
        subscriber.succeeds(new Request.Goodbye(CALL));
        subscriber.wire.cut();
        assertThat(charges()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"CLEAR", "DISCARD"})
    void theEndsOfLifetimesAndDelaysGoWithTheirMessages(Verb verb) throws IOException {
        start(1 << 20, HEAP_BYTES, Map.of());
        fill(note -> note.delay(HOUR).lifetime(2 * HOUR));
        caller.administer(command(verb, Subject.QUEUE, QUEUE.name()));
        assertThat(depthOf(QUEUE.name())).isZero();
        assertThat(machine.state().indexBytes()).isLessThan(KEPT_INDEX_BYTES);
    }

    @Test
    void soDoThoseOfMessagesThatAreConsumed() throws IOException {
        start(1 << 20, HEAP_BYTES, Map.of());
        fill(note -> note.lifetime(HOUR));
        caller.consume(QUEUE);
        assertThat(caller.letters()).hasSize(DEEP);
        caller.succeeds(new Request.Commit(CALL, PLAIN, List.of(new Mark(0, DEEP))));
        assertThat(machine.state().indexBytes()).isLessThan(KEPT_INDEX_BYTES);
    }

    @Test
    void eachSessionMayCommitWhileMemoryIsFull() throws IOException {
        start();
        Caller client = Caller.of(machine, IDENTITY);
        int sessions = 1000;
        IntStream.rangeClosed(3, sessions).forEach(id -> client.wire.write(new Request.OpenSession(id, true)));
        int call = 0;
        while (call < 2000) {
            client.wire.write(new Request.Send(++call, true, PLAIN, note(TOPIC).bytes()));
        }
        client.tell(new Request.Ping());
        assertThat(client.take(Response.Done.class)).hasSize(call);
        memory().newShare(Footprint.Part.CLIENTS).add(memory().limit());

        client.isRefused(new Request.Send(++call, true, PLAIN, note(TOPIC).bytes()), LIMIT, "more open calls");
        for (int session = 1; session <= sessions; session++) {
            client.succeeds(new Request.Commit(++call, session, List.of()));
        }
        // One that never confirms an answer is still bounded.
        for (int i = 0; i < 100; i++) {
            client.tell(new Request.Commit(++call, PLAIN, List.of()));
        }
        assertThat(client.take(Response.Failed.class))
                .isNotEmpty()
                .allMatch(failed -> failed.reason().contains("more open calls"));
    }

    @Test
    void messagesBehindAWaitingGroupMoveOnOnceOthersFreeMemory() throws IOException {
        start();
        Caller owner = Caller.of(machine);
        Caller other = Caller.of(machine);
        owner.succeeds(Caller.open(0, Source.of(QUEUE, null, false)));
        other.succeeds(Caller.open(0, Source.of(QUEUE, null, false)));
        owner.grant(1);
        caller.succeeds(sendOf(note(QUEUE).with("JMSXGroupID", "a")));
        caller.succeeds(sendOf(note(QUEUE).with("JMSXGroupID", "a")));
        caller.succeeds(sendOf(note(QUEUE)));
        Memory.Share hog = memory().newShare(Footprint.Part.CLIENTS);
        hog.set(memory().limit());
        other.grant(1);
        assertThat(other.letters()).isEmpty();

        hog.set(0);
        machine.pass(Memory.RETRY_MILLIS);

        assertThat(other.letters()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void nothingStaysChargedAfterAnyMixtureOfWork(long seed) throws IOException {
        start(1 << 20, HEAP_BYTES, Map.of());
        List<Long> before = charges();
        Random random = new Random(seed);
        List<Dabbler> clients =
                Stream.generate(() -> new Dabbler(random)).limit(3).toList();
        for (int step = 0; step < 1500; step++) {
            clients.get(random.nextInt(clients.size())).act();
        }
        assertThat(charges()).isNotEqualTo(before);

        clients.forEach(client -> client.caller.wire.cut());
        machine.pass(HOUR);
        caller.administer(command(Verb.CLEAR, Subject.QUEUE, DEAD_LETTERS.name()));
        caller.administer(command(Verb.DELETE, Subject.QUEUE, QUEUE.name(), "PURGE=YES"));
        assertThat(charges()).isEqualTo(before);
        assertThat(machine.state().messages().size()).isZero();
        assertThat(machine.state().indexBytes()).isLessThan(KEPT_INDEX_BYTES);
    }

    private void fill(UnaryOperator<Note> timing) {
        for (int i = 0; i < DEEP; i++) {
            caller.tell(new Request.Send(
                    Frame.NO_CALL, false, TRANSACTED, timing.apply(note(QUEUE)).bytes()));
        }
        caller.succeeds(new Request.Commit(CALL, TRANSACTED, List.of()));
        assertThat(machine.state().indexBytes()).isGreaterThan(10 * KEPT_INDEX_BYTES);
    }

    private Memory memory() {
        return machine.owner().broker().ledger().memory();
    }

    private List<Long> charges() {
        return Stream.of(Footprint.Part.values())
                .map(memory().footprint()::bytesOf)
                .toList();
    }

    /** A client that starts all kinds of work, and leaves much of it unfinished. */
    private final class Dabbler {
        private final Random random;
        private final UUID identity;
        private final Address temporary;
        /** By consumer, open or closed. */
        private final Map<Integer, Long> delivered = new HashMap<>();

        private final List<Integer> open = new ArrayList<>();
        private Caller caller;
        private int consumers;

        Dabbler(Random random) {
            this.random = random;
            identity = new UUID(1, random.nextLong());
            temporary = new Address(Address.Kind.TEMPORARY_QUEUE, identity.toString());
            connect();
        }

        void act() {
            caller.take(Response.Deliver.class).forEach(each -> delivered.merge(each.consumer(), 1L, Long::sum));
            switch (random.nextInt(20)) {
                case 0, 1, 2 -> consume();
                case 3, 4 -> close();
                case 5 -> caller.tell(new Request.Commit(CALL, TRANSACTED, marks()));
                case 6 -> caller.tell(new Request.Rollback(CALL, TRANSACTED, marks()));
                case 7 -> caller.tell(new Request.DeleteTemporary(CALL, temporary));
                case 8 -> caller.tell(new Request.CreateTemporary(CALL, temporary, ""));
                case 9 -> machine.pass(random.nextInt(5000));
                case 10 -> reconnect();
                case 11 -> caller.tell(new Request.Piece(any(PLAIN, TRANSACTED), true, new byte[10]));
                default -> send();
            }
            assertThat(caller.take(Response.Closing.class)).isEmpty();
        }

        private void connect() {
            caller = Caller.of(machine, identity);
            caller.tell(new Request.CreateTemporary(CALL, temporary, ""));
        }

        private void reconnect() {
            if (random.nextBoolean()) {
                caller.tell(new Request.Goodbye(CALL));
            }
            caller.wire.cut();
            delivered.clear();
            open.clear();
            connect();
        }

        private void consume() {
            int id = consumers++;
            Source source = Source.of(anyAddress(), any(null, "kind = 1", "kind > 0"), false);
            caller.take(Response.Failed.class);
            caller.tell(new Request.OpenConsumer(CALL, TRANSACTED, id, source));
            if (caller.take(Response.Failed.class).isEmpty()) {
                open.add(id);
                delivered.put(id, 0L);
                caller.tell(new Request.Credit(id, 1 + random.nextInt(8), Integer.MAX_VALUE));
            }
        }

        private void close() {
            if (!open.isEmpty()) {
                int id = open.remove(random.nextInt(open.size()));
                caller.tell(new Request.CloseConsumer(CALL, new Mark(id, delivered.get(id))));
            }
        }

        private void send() {
            Note note = note(anyAddress())
                    .with("kind", random.nextInt(3))
                    .delay(any(0, 0, 1000))
                    .lifetime(any(0, 0, 4000));
            if (random.nextBoolean()) {
                note.with("JMSXGroupID", "group " + random.nextInt(5));
            }
            caller.tell(new Request.Send(CALL, true, any(PLAIN, TRANSACTED), note.bytes()));
        }

        private List<Mark> marks() {
            return delivered.entrySet().stream()
                    .map(each -> new Mark(each.getKey(), each.getValue()))
                    .toList();
        }

        private Address anyAddress() {
            return any(QUEUE, TOPIC, temporary);
        }

        @SafeVarargs
        private <T> T any(T... choices) {
            return choices[random.nextInt(choices.length)];
        }
    }
}
