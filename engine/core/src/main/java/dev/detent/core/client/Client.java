package dev.detent.core.client;

import static dev.detent.wire.Refusal.Code.PROTOCOL;

import dev.detent.core.Broker;
import dev.detent.core.delivery.Browser;
import dev.detent.core.delivery.Consumer;
import dev.detent.core.delivery.Recipient;
import dev.detent.core.index.Footprint;
import dev.detent.core.link.Sender;
import dev.detent.core.rights.ClientRights;
import dev.detent.core.rights.Principal;
import dev.detent.core.rights.Users;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.Memory;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueueWatcher;
import dev.detent.core.state.Weights;
import dev.detent.wire.Address;
import dev.detent.wire.Mark;
import dev.detent.wire.Names;
import dev.detent.wire.Receipt;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import dev.detent.wire.admin.Right;
import dev.detent.wire.settings.Registry;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One client of the engine, whatever its protocol: its sessions, consumers and temporary destinations. It can outlast
 * its connection, and get another.
 */
public final class Client {
    /** A consumer, open or still holding messages. */
    public record Member(Consumer consumer, Session session, Source source) {}

    private final Broker broker;
    private final long number;
    private final String name;
    private final Int2ObjectLinkedOpenHashMap<Session> sessions = new Int2ObjectLinkedOpenHashMap<>(2);
    /** A closed consumer stays until its session has settled what it holds. */
    private final Int2ObjectLinkedOpenHashMap<Member> consumers = new Int2ObjectLinkedOpenHashMap<>(2);
    /** The consumers of a lost connection whose non-durable subscriptions are kept for their return. */
    private final Int2ObjectLinkedOpenHashMap<Member> parked = new Int2ObjectLinkedOpenHashMap<>(0);

    private final Set<Address> temporaries = new LinkedHashSet<>();
    private final Set<Branch> branches = new LinkedHashSet<>();

    /** Its sessions and consumers. */
    private final Memory.Share share;

    private @Nullable ConnectionStatus status;
    private boolean restoring;
    private int openConsumers;
    private long staleReceipts;
    private String clientId = "";

    Client(Broker broker, long number) {
        this.broker = broker;
        this.number = number;
        this.share = broker.ledger().memory().newShare(Footprint.Part.CLIENTS);
        this.name = "client " + number;
    }

    /** An empty ID gives up the one that the connection has. */
    public void setClientId(String id) {
        if (id.isEmpty() && !clientId.isEmpty()) {
            broker.clients().free(clientId);
            clientId = "";
            return;
        }
        if (!clientId.isEmpty()) {
            throw new Refusal(Refusal.Code.ILLEGAL_STATE, "This connection already has a client ID");
        }
        Names.check(id, "client ID", Refusal.Code.INVALID_CLIENT_ID);
        rights().checkClientId(id, broker.ledger().state().catalog().subscriptionsOf(id));
        broker.clients().claim(id);
        clientId = id;
    }

    public void openSession(int id, boolean transacted, Session.Watcher watcher) {
        if (sessions.containsKey(id)) {
            throw new Refusal(PROTOCOL, "session " + id + " is already open");
        }
        broker.limits().checkRoom(sessions.size(), Registry.MAX_SESSIONS, "sessions on a connection");
        checkRoom(Weights.SESSION, "another session on this connection");
        share.add(Weights.SESSION);
        sessions.put(id, new Session(broker, this, transacted, watcher));
    }

    public Session session(int id) {
        Session session = sessions.get(id);
        if (session == null) {
            throw new Refusal(PROTOCOL, "session " + id + " is not open");
        }
        return session;
    }

    public void closeSession(int id) {
        session(id).close(false);
        sessions.remove(id);
        share.add(-Weights.SESSION);
    }

    public void openConsumer(int sessionId, int id, Source source, Recipient recipient) {
        Session session = session(sessionId);
        if (consumers.containsKey(id)) {
            throw new Refusal(PROTOCOL, "consumer " + id + " is already open");
        }
        broker.limits().checkRoom(openConsumers, Registry.MAX_CONSUMERS, "consumers on a connection");
        broker.limits()
                .checkRoom(
                        consumers.size() - openConsumers,
                        Registry.MAX_CONSUMERS,
                        "closed consumers with unacknowledged messages");
        rights().checkConsume(source.address());
        Selector selector = parse(source.selector());
        long weight = Weights.ofConsumer(source);
        checkRoom(weight, "another consumer on this connection");
        MessageQueue queue = queueOf(id, source);
        rights().noteConsumer(source.address());
        // A subscription selects as messages arrive, so its consumer need not.
        Selector own = source.address().isTopic() ? null : selector;
        Consumer consumer = broker.dispatcher()
                .attach(queue, own, recipient, broker.statistics().open(queue, status().application(), own));
        consumers.put(id, new Member(consumer, session, source));
        session.consumerIds().add(id);
        openConsumers++;
        share.add(weight);
        consumer.setInhibited(!mayGet(source, queue));
        if (broker.dispatcher().consumersOf(queue) == 1) {
            broker.watchers().firstConsumerOpened(queue);
        }
    }

    public Consumer consumer(int id) {
        Consumer consumer = findConsumer(id);
        if (consumer == null) {
            throw new Refusal(PROTOCOL, "consumer " + id + " is not open");
        }
        return consumer;
    }

    public void closeConsumer(Mark seen) {
        Consumer consumer = consumer(seen.consumer());
        if (consumer.isOpen()) {
            settle(seen.consumer(), open -> open.close(seen.delivery()));
            openConsumers--;
            if (broker.dispatcher().consumersOf(consumer.queue()) == 0) {
                Stream.of(consumer.queue().watchers()).forEach(QueueWatcher::lastConsumerClosed);
            }
            Member kept = parked.get(seen.consumer());
            if (kept == null || kept.consumer != consumer) {
                broker.subscriptions().release(consumer.queue());
            }
        }
    }

    /** As {@link Consumer#reclaim}. A stale receipt keeps a place too, which counts until the connection ends. */
    public List<Integer> reclaim(int id, List<Receipt> receipts) {
        if (staleReceipts > Receipt.MAX_PER_FRAME) {
            checkRoom(0, "more stale receipts on this connection");
        }
        List<Integer> stale = consumer(id).reclaim(receipts);
        staleReceipts += stale.size();
        share.add((long) stale.size() * Weights.LISTED_KEY);
        return stale;
    }

    public void acknowledge(Mark seen) {
        settle(seen.consumer(), consumer -> consumer.acknowledge(seen.delivery()));
    }

    public void gotNothing(int id, int gets, int totalMillis, int longestMillis) {
        settle(id, consumer -> consumer.gotNothing(gets, totalMillis, longestMillis));
    }

    /** Offers deliveries again, after a {@link Recipient} has had no room. */
    public void wakeConsumers() {
        consumers.values().forEach(member -> member.consumer.wake());
    }

    public void browse(Address queue, @Nullable String selector, long from, boolean withBodies, Browser.PageSink page) {
        rights().checkBrowse(queue, withBodies);
        Selector parsed = parse(selector);
        if (broker.destinations().wouldCreate(queue)) {
            page.end(Browser.END); // A look at a misspelt name should leave nothing behind.
            return;
        }
        broker.browser()
                .browse(
                        status().application(),
                        queueToBrowse(queue),
                        parsed,
                        from,
                        withBodies ? rights().watching(queue, page) : page.withoutBodies());
    }

    /** Reads a piece of a large message on a browsed queue or, without one, of a message that the consumer holds. */
    public void fetch(int consumerId, @Nullable Address browsed, long key, int index, Browser.PieceSink piece) {
        if (browsed != null) {
            rights().checkBrowse(browsed, true);
            if (broker.destinations().wouldCreate(browsed)) {
                piece.accept(null); // It was deleted after the page was read.
                return;
            }
            MessageQueue queue = queueToBrowse(browsed);
            rights().noteView(browsed, "");
            broker.browser().fetch(queue, key, index, piece);
            return;
        }
        Consumer consumer = findConsumer(consumerId);
        if (consumer != null && !consumer.isBarred() && consumer.holds(key)) {
            broker.browser().fetch(consumer.queue(), key, index, piece);
        } else {
            piece.accept(null);
        }
    }

    public int temporaryCount() {
        return temporaries.size();
    }

    public void createTemporary(Address address, String model) {
        rights().checkTemporary(address, model);
        if (!temporaries.contains(address)) {
            broker.limits()
                    .checkRoom(
                            temporaries.size(),
                            Registry.MAX_TEMPORARIES,
                            "undeleted temporary destinations on a connection");
        }
        broker.destinations().createTemporary(address, model, this);
        temporaries.add(address);
    }

    public void deleteTemporary(Address address) {
        broker.destinations().deleteTemporary(address, this);
        temporaries.remove(address);
    }

    public void unsubscribe(String subscription) {
        broker.subscriptions().unsubscribe(clientId, subscription, rights()::checkMayEnd);
    }

    public long number() {
        return number;
    }

    /** Empty if it has none. */
    public String clientId() {
        return clientId;
    }

    /** Only while it is connected. */
    public ConnectionStatus status() {
        return Objects.requireNonNull(status);
    }

    /** In its local transactions. */
    public int uncommittedSends() {
        return sessions.values().stream().mapToInt(Session::uncommittedSends).sum();
    }

    public boolean isHolding() {
        return consumers.values().stream().anyMatch(member -> member.consumer.isHolding());
    }

    public int sessionCount() {
        return sessions.size();
    }

    public int consumerCount() {
        return openConsumers;
    }

    /** By their numbers. Not to be changed. */
    public Map<Integer, Member> members() {
        return consumers;
    }

    /** Whether a local transaction of its would send to the queue a message whose number passes the test. */
    public boolean isSending(MessageQueue queue, LongPredicate message) {
        return sessions.values().stream().anyMatch(session -> session.isSending(queue, message));
    }

    public boolean isAdministrator() {
        return status != null
                && broker.users().isAdministrator(status.connection().principal());
    }

    /** Only while it is connected. */
    public ClientRights rights() {
        return status().rights();
    }

    void connect(Connection connection, ClientRights rights, boolean returning) {
        status = new ConnectionStatus(broker, connection, rights);
        restoring = returning;
    }

    boolean isConnected() {
        return status != null;
    }

    /** Whether it is taking back what it had before a reconnection. What is inhibited meanwhile must not end that. */
    public boolean isRestoring() {
        return restoring;
    }

    void restored() {
        restoring = false;
        dropParkedSubscriptions();
    }

    /** Applies an administrator's changes to what is already open. */
    public void reviewRules() {
        if (!isConnected()) {
            return;
        }
        if (!broker.users().isCurrent(principal()) && !status().bringsToken()) {
            status().connection().expel(Users.lapseOf(principal()));
            return;
        }
        status().forgetDeletedQueues();
        List<Integer> inhibited = new ArrayList<>();
        consumers.forEach((id, member) -> {
            barIfRefused(id, member);
            boolean allowed = mayGet(member.source, member.consumer.queue());
            if (member.consumer.setInhibited(!allowed) && !allowed) {
                inhibited.add(id);
            }
        });
        if (!sessions.isEmpty()) {
            status().connection().rulesChanged(inhibited);
        }
    }

    /** Rolls back all open work and frees the client ID. What is temporary stays until {@link #dropTemporaries}. */
    void disconnect(boolean vanished) {
        broker.branches().abortAllOf(this);
        consumers.forEach((id, member) -> {
            if (vanished && member.consumer.isOpen() && member.source.address().isTopic() && !member.source.durable()) {
                parked.put((int) id, member);
            }
        });
        sessions.values().forEach(session -> session.close(vanished));
        sessions.clear();
        sessions.trim();
        share.set(0);
        staleReceipts = 0;
        status().end();
        status = null;
        broker.clients().free(clientId);
        clientId = "";
    }

    private void checkRoom(long moreBytes, String what) {
        broker.ledger().memory().check(Memory.Need.SESSION, share.bytes(), moreBytes, what);
    }

    private boolean mayGet(Source source, MessageQueue queue) {
        return broker.destinations().allowsGet(source.address(), queue)
                && !broker.quiescence().withholds(queue);
    }

    private void barIfRefused(int id, Member member) {
        try {
            if (!member.consumer.isBarred()) {
                rights().checkConsume(member.source.address());
                rights().checkOwns(member.consumer.queue());
            }
        } catch (Refusal refusal) {
            member.consumer.bar();
            status().connection().barred(id, refusal.reason());
        }
    }

    private Principal principal() {
        return status().connection().principal();
    }

    private void dropParkedSubscriptions() {
        parked.values().forEach(member -> broker.subscriptions().release(member.consumer.queue()));
        parked.clear();
    }

    void dropTemporaries() {
        dropParkedSubscriptions();
        List.copyOf(temporaries).forEach(this::deleteTemporary);
    }

    /** Does nothing for a consumer that is gone, since it had nothing left to settle. */
    void settle(int id, java.util.function.Consumer<Consumer> action) {
        Consumer consumer = findConsumer(id);
        if (consumer != null) {
            action.accept(consumer);
            if (consumer.isFinished()) {
                Member gone = consumers.remove(id);
                gone.session.consumerIds().remove(id);
                share.add(-Weights.ofConsumer(gone.source));
            }
        }
    }

    @Nullable
    Consumer findConsumer(int id) {
        Member member = consumers.get(id);
        return member == null ? null : member.consumer;
    }

    /** Under which name this client owns such a subscription, and is local to it. */
    public String ownerNameFor(Source source) {
        return source.subscription() == null ? name : clientId;
    }

    String describe() {
        return clientId.isEmpty() ? name : clientId;
    }

    /** The branches, not yet prepared, that it has worked in. */
    Set<Branch> branches() {
        return branches;
    }

    private MessageQueue queueOf(int id, Source source) {
        Member before = parked.remove(id);
        if (before != null) {
            MessageQueue queue = before.consumer.queue();
            if (before.source.startingFrom(source.from()).equals(source) && !queue.isDeleted()) {
                return queue;
            }
            broker.subscriptions().release(queue);
        }
        return source.address().isTopic() || source.subscription() != null
                ? broker.subscriptions().acquire(source, this)
                : queueToConsume(source.address());
    }

    private MessageQueue queueToConsume(Address address) {
        MessageQueue queue = broker.destinations().queueToRead(address, this, Right.GET);
        if (!restoring) {
            broker.destinations().checkAllowsGet(address, queue);
        }
        Sender channel = queue.policy().transmits() ? broker.links().senderOf(queue) : null;
        if (channel != null) {
            throw new Refusal(
                    Refusal.Code.IN_USE, "The channel " + channel.name() + " takes the messages of the " + address);
        }
        if (queue.policy().exclusive() && broker.dispatcher().consumersOf(queue) > 0) {
            throw new Refusal(
                    Refusal.Code.IN_USE,
                    "The " + address + " already has a consumer, and has NOSHARE or DEFSOPT(EXCL)");
        }
        return queue;
    }

    /** An administrator may look at a queue whose gets are disabled, since that is often why they are. */
    private MessageQueue queueToBrowse(Address address) {
        MessageQueue queue = broker.destinations().queueToRead(address, this, Right.BROWSE);
        if (!isAdministrator()) {
            broker.destinations().checkAllowsGet(address, queue);
        }
        return queue;
    }

    private static @Nullable Selector parse(@Nullable String selector) {
        return selector == null ? null : Selector.parse(selector);
    }
}
