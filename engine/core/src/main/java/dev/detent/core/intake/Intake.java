package dev.detent.core.intake;

import dev.detent.core.Capacity;
import dev.detent.core.CommandQueue;
import dev.detent.core.client.Client;
import dev.detent.core.delivery.Dispatcher;
import dev.detent.core.index.Backlog;
import dev.detent.core.index.Entry;
import dev.detent.core.index.Hashes;
import dev.detent.core.index.MessageIndex;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.journal.Change;
import dev.detent.core.rights.ClientRights;
import dev.detent.core.routing.Route;
import dev.detent.core.routing.RouteRequest;
import dev.detent.core.routing.Router;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Lifetimes;
import dev.detent.core.state.MessageQueue;
import dev.detent.wire.Address;
import dev.detent.wire.Bounds;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.SystemObject;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Takes messages in. Every send is first staged, then published or discarded; a transaction only waits in between. */
public final class Intake {
    /** A stored message that no consumer can see yet. */
    public record Staged(Change.Put put, boolean durable, List<MessageQueue> queues) {
        public boolean matches(MessageQueue queue, LongPredicate message) {
            return queues.contains(queue) && message.test(put.message());
        }
    }

    private final Ledger ledger;
    private final MessageIndex messages;
    private final Router router;
    private final Dispatcher dispatcher;
    private final Capacity capacity;
    private final MessageQueue commandQueue;

    public Intake(Ledger ledger, Router router, Dispatcher dispatcher, Capacity capacity) {
        this.ledger = ledger;
        this.messages = ledger.state().messages();
        this.router = router;
        this.dispatcher = dispatcher;
        this.capacity = capacity;
        this.commandQueue = ledger.state().catalog().get(SystemObject.COMMAND_QUEUE);
    }

    /**
     * Stages a message once for each lifetime that the caps on its way give it: mostly once, and not at all if nobody
     * subscribes. If it stages any, it takes the pieces.
     *
     * @return whether a limit could refuse the next message
     */
    public boolean accept(EncodedMessage given, Pieces pieces, @Nullable Client sender, Consumer<Staged> staged) {
        EncodedMessage message = sender == null ? given : admit(given, sender.rights());
        Header header = message.header();
        pieces.check(header.persistent());
        capacity.checkSize(message.bytes().length + pieces.bytes());
        if (header.timeToLive() != Lifetimes.UNLIMITED && header.delay() > header.timeToLive()) {
            throw expiresInDelay(header, "");
        }
        Route route = router.route(message, message.contentLength() + pieces.bytes(), sender);
        if (sender != null && route.queues().size() == 1 && route.queues().get(0) == commandQueue) {
            message = CommandQueue.signed(message, sender.rights());
        }
        follow(route, message, pieces, new Schedule(after(header.timeToLive()), after(header.delay())), staged);
        return route.limited() || capacity.mayRefuseMore(route);
    }

    /** A report of its expiry is a message of the sender's making, so it too needs the right. */
    private static EncodedMessage admit(EncodedMessage message, ClientRights sender) {
        Address replyTo = message.header().replyTo();
        sender.checkSend(message.header().destination());
        if (replyTo != null && !replyTo.isTemporary() && !sender.user().isEmpty() && ExpiryReport.isAskedFor(message)) {
            sender.checkSend(replyTo);
        }
        return sender.stamped(message);
    }

    /** The same, for a message whose route is known, and whose lifetime and delay may have begun elsewhere. */
    void follow(Route route, EncodedMessage message, Pieces pieces, Schedule schedule, Consumer<Staged> staged) {
        Header header = message.header();
        boolean departs = !route.departures().isEmpty();
        if (route.leadsNowhere()) {
            return;
        }
        Address topic = route.retainedAs();
        if (topic != null && !header.persistent() && pieces.bytes() > 0) {
            throw new Refusal(
                    Refusal.Code.INVALID_REQUEST,
                    "The " + topic + " retains its publications, so one of over " + Bounds.PIECE_BYTES
                            + " bytes must be persistent");
        }
        // What is retained is stored in any case, or a restart would leave a gap in it and give its positions out
        // again.
        boolean durable = topic != null || (header.persistent() && anyDurable(route.queues()));
        capacity.checkRoomForMessage(route, durable || (departs && header.persistent()));
        // Those who catch up know a publication's topic only by its header, which may name an alias.
        EncodedMessage addressed =
                topic == null || topic.equals(header.destination()) ? message : message.with(header.addressedTo(topic));
        if (route.isCapped() || departs) {
            stageApart(addressed, pieces, route, durable, schedule, staged);
        } else {
            staged.accept(stage(addressed, pieces.take(), route.queues(), durable, schedule));
        }
    }

    private void stageApart(
            EncodedMessage message,
            Pieces pieces,
            Route route,
            boolean durable,
            Schedule schedule,
            Consumer<Staged> staged) {
        Header header = message.header();
        Map<Long, List<MessageQueue>> byCap = new TreeMap<>();
        for (int i = 0; i < route.queues().size(); i++) {
            byCap.computeIfAbsent(ifShorter(route.capAt(i), header, schedule), cap -> new ArrayList<>())
                    .add(route.queues().get(i));
        }
        long[] departureCaps = new long[route.departures().size()];
        Arrays.setAll(departureCaps, i -> ifShorter(route.departures().get(i).cap(), header, schedule));
        LongList parts = pieces.take();
        List<Staged> all = new ArrayList<>();
        byCap.forEach((cap, queues) ->
                all.add(stageCapped(message, parts, queues, durable && anyDurable(queues), schedule, cap)));
        for (int i = 0; i < departureCaps.length; i++) {
            Route.Departure departure = route.departures().get(i);
            all.add(stageCapped(
                    departure.message(),
                    parts,
                    List.of(departure.queue()),
                    header.persistent(),
                    schedule,
                    departureCaps[i]));
        }
        all.forEach(staged);
    }

    /** The cap if it shortens the lifetime, and otherwise none. It refuses one that would end within the delay. */
    private long ifShorter(long cap, Header header, Schedule schedule) {
        if (Lifetimes.shorter(schedule.expiresAt(), after(cap)) == schedule.expiresAt()) {
            return Lifetimes.UNLIMITED;
        }
        if (schedule.availableAt() > after(cap)) {
            throw expiresInDelay(header, ": a CAPEXPRY gives it " + cap + " ms");
        }
        return cap;
    }

    /** Consumers and selectors must see the capped lifetime, so it is written into the message. */
    private Staged stageCapped(
            EncodedMessage message,
            LongList pieces,
            List<MessageQueue> queues,
            boolean durable,
            Schedule schedule,
            long cap) {
        if (cap == Lifetimes.UNLIMITED) {
            return stage(message, pieces, queues, durable, schedule);
        }
        EncodedMessage capped =
                message.with(message.header().timed(cap, message.header().delay()));
        return stage(capped, pieces, queues, durable, new Schedule(after(cap), schedule.availableAt()));
    }

    Staged stage(
            EncodedMessage message, LongList pieces, List<MessageQueue> queues, boolean durable, Schedule schedule) {
        Header header = message.header();
        long number = store(
                message.bytes(),
                durable,
                Hashes.ofId(header.id()),
                Hashes.ofCorrelation(header.correlationText()),
                Indexing.groupKey(message),
                Indexing.marks(message) | (isRetained(queues) ? StoredMessage.RETAINED : 0));
        if (!pieces.isEmpty()) {
            ledger.record(new Change.Chained(number, pieces), durable);
        }
        Change.Put put = new Change.Put(number, header.priority(), schedule.expiresAt(), schedule.availableAt());
        return reserve(put, durable, queues);
    }

    public Staged reserve(Change.Put put, boolean durable, List<MessageQueue> queues) {
        queues.forEach(queue -> queue.addUncommitted(1));
        return new Staged(put, durable, queues);
    }

    void checkSize(long messageBytes) {
        capacity.checkSize(messageBytes);
    }

    long storePiece(byte[] piece, int piecesBefore, boolean durable) {
        capacity.checkRoomForPiece(piecesBefore, durable);
        return store(piece, durable, 0, 0, StoredMessage.NO_GROUP, 0);
    }

    /** Puts a staged message on its queues, hidden if need be until all of the present command is durable. */
    public void publish(Staged staged, boolean hidden) {
        publish(staged, hidden, 0);
    }

    void publish(Staged staged, boolean hidden, int deliveries) {
        long order = ledger.nextOrder();
        boolean arrived = false;
        for (MessageQueue queue : staged.queues) {
            queue.addUncommitted(-1);
            if (queue.isDeleted()) {
                ledger.state().countDiscarded();
            } else {
                enqueue(queue, staged.put, order, deliveries, staged.durable, hidden);
                arrived = true;
            }
        }
        if (!arrived) {
            forget(staged.put.message(), staged.durable);
        }
    }

    /** Gives a stored message a place on another queue too. It keeps its lifetime, delay and count of deliveries. */
    public void enqueueAgain(Entry entry, int priority, MessageQueue to) {
        long expiresAt = Lifetimes.shorter(entry.expiresAt(), after(to.policy().lifetimeCap()));

        Change.Put put = new Change.Put(entry.message(), priority, expiresAt, entry.delayEnd());
        enqueue(to, put, ledger.nextOrder(), entry.deliveries(), entry.isDurable(), true);
    }

    /** Puts a changed copy of an entry's message on a queue, whatever that queue's limits. */
    public void enqueueCopy(Entry original, EncodedMessage copy, MessageQueue to, long lifetime, int deliveries) {
        LongList pieces = messages.piecesOf(original.message());
        // The pieces of a large message that only a volatile entry holds may be gone from the log.
        boolean durable = copy.header().persistent() && to.isDurable() && (original.isDurable() || pieces.isEmpty());
        capacity.checkRoomForBody(durable); // The index gives back as much as it takes.
        publish(stage(copy, pieces, List.of(to), durable, new Schedule(after(lifetime), 0)), true, deliveries);
    }

    /** Sends such a copy to a destination of any kind, or refuses it. */
    public void sendCopy(Entry original, EncodedMessage copy, Address to, int deliveries) {
        long length = messages.contentLengthOf(original, copy);
        Route route = router.route(to, new RouteRequest(copy, length, null, 0));
        for (int i = 0; i < route.queues().size(); i++) {
            enqueueCopy(original, copy, route.queues().get(i), route.capAt(i), deliveries);
        }
        route.departures().forEach(each -> enqueueCopy(original, each.message(), each.queue(), each.cap(), deliveries));
    }

    public void discard(Staged staged) {
        staged.queues.forEach(queue -> queue.addUncommitted(-1));
        forget(staged.put.message(), staged.durable);
    }

    void forget(long message, boolean durable) {
        ledger.record(new Change.Discarded(message), durable);
    }

    /** Forgets the messages of transactions that the last run left open, but for those that are prepared. */
    public void discardLeftovers(LongSet prepared) {
        for (StoredMessage message = messages.ceiling(0); message != null; ) {
            long number = message.number();
            if (message.references() == 0 && !prepared.contains(number)) {
                forget(number, true);
            }
            message = messages.ceiling(number + 1);
        }
    }

    private void enqueue(
            MessageQueue queue, Change.Put put, long order, int deliveries, boolean durable, boolean hidden) {
        // One publication can reach a queue twice, by two subscriptions.
        long ownOrder = Math.max(order, queue.backlog().lastOrder() + 1);
        long key = Backlog.key(queue.policy().fifo() ? 0 : put.priority(), ownOrder);
        long availableAt = put.availableAt() > ledger.now() ? put.availableAt() : 0;
        ledger.enqueue(
                queue,
                new Change.Enqueued(queue.id(), key, put.message(), put.expiresAt(), availableAt, deliveries, 0),
                durable && queue.isDurable());
        if (hidden) {
            queue.hideUntilDurable();
        }
        dispatcher.arrivedAt(queue);
    }

    private long store(byte[] body, boolean durable, int idHash, int correlationHash, long groupKey, int marks) {
        long number = ledger.state().nextMessage();
        long position = durable ? ledger.journal().writeBody(body) : StoredMessage.NOWHERE;
        ledger.record(
                new Change.Indexed(number, position, body.length, idHash, correlationHash, groupKey, marks), durable);
        messages.cache(messages.get(number), body);
        return number;
    }

    private long after(long millis) {
        return Schedule.after(ledger.now(), millis);
    }

    private static Refusal expiresInDelay(Header header, String cause) {
        return new Refusal(
                Refusal.Code.INVALID_REQUEST,
                "The message would expire before its delivery delay of " + header.delay() + " ms is over" + cause);
    }

    /** A route names its retentions last. */
    private static boolean isRetained(List<MessageQueue> queues) {
        return queues.get(queues.size() - 1).retention() != null;
    }

    private static boolean anyDurable(List<MessageQueue> queues) {
        for (MessageQueue queue : queues) {
            if (queue.isDurable()) {
                return true;
            }
        }
        return false;
    }
}
