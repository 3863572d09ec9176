package dev.detent.core;

import static dev.detent.wire.Refusal.Code.PROTOCOL;

import dev.detent.core.delivery.Browser;
import dev.detent.core.delivery.Consumer;
import dev.detent.core.delivery.Recipient;
import dev.detent.core.journal.Change;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.MessageQueue;
import dev.detent.wire.Address;
import dev.detent.wire.Mark;
import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Registry;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One connection to the engine, whatever its protocol: its sessions, consumers and temporary destinations. */
public final class Client {
    /** What a consumer asks for. {@code subscription} names a durable subscription. */
    public record Source(
            Address address,
            @Nullable String selector,
            boolean noLocal,
            @Nullable String subscription) {}

    private record Member(Consumer consumer, Session session) {}

    private final Broker broker;
    private final long number;
    private final String name;
    private final Int2ObjectLinkedOpenHashMap<Session> sessions = new Int2ObjectLinkedOpenHashMap<>(2);
    /** A closed consumer stays until its session has settled what it holds. */
    private final Int2ObjectLinkedOpenHashMap<Member> consumers = new Int2ObjectLinkedOpenHashMap<>(2);

    private final Set<Address> temporaries = new LinkedHashSet<>();
    private int openConsumers;
    private @Nullable String clientId;

    Client(Broker broker, long number) {
        this.broker = broker;
        this.number = number;
        this.name = "connection " + number;
    }

    /** Unique within one run of the engine. */
    public long number() {
        return number;
    }

    public void setClientId(String id) {
        if (clientId != null) {
            throw new Refusal(Refusal.Code.ILLEGAL_STATE, "This connection already has a client ID");
        }
        broker.roster.claim(id);
        clientId = id;
    }

    public void openSession(int id, boolean transacted) {
        if (sessions.containsKey(id)) {
            throw new Refusal(PROTOCOL, "session " + id + " is already open");
        }
        Limits.checkRoom(sessions.size(), broker.limits.sessions(), "sessions on a connection", Registry.MAX_SESSIONS);
        sessions.put(id, new Session(this, broker.intake, transacted, broker.limits.transactionSends()));
    }

    public Session session(int id) {
        Session session = sessions.get(id);
        if (session == null) {
            throw new Refusal(PROTOCOL, "session " + id + " is not open");
        }
        return session;
    }

    public void closeSession(int id) {
        session(id).close();
        sessions.remove(id);
    }

    public void openConsumer(int sessionId, int id, Source source, Recipient recipient) {
        Session session = session(sessionId);
        if (consumers.containsKey(id)) {
            throw new Refusal(PROTOCOL, "consumer " + id + " is already open");
        }
        Limits.checkRoom(openConsumers, broker.limits.consumers(), "consumers on a connection", Registry.MAX_CONSUMERS);
        Selector selector = parse(source.selector);
        MessageQueue queue = queueOf(source);
        // A subscription selects as messages arrive, so its consumer need not.
        Consumer consumer = broker.dispatcher.attach(queue, source.address.isTopic() ? null : selector, recipient);
        consumers.put(id, new Member(consumer, session));
        session.consumerIds().add(id);
        openConsumers++;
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
            consumer.close(seen.delivery());
            openConsumers--;
            if (consumer.queue().definition() instanceof Change.Subscribed terms && !terms.isDurable()) {
                broker.ledger.delete(consumer.queue());
            }
            forgetIfFinished(seen.consumer(), consumer);
        }
    }

    /** Does nothing for a consumer that is gone, since it had nothing left to settle. */
    public void acknowledge(Mark seen) {
        Consumer consumer = findConsumer(seen.consumer());
        if (consumer != null) {
            consumer.acknowledge(seen.delivery());
            forgetIfFinished(seen.consumer(), consumer);
        }
    }

    /** Offers deliveries again, after a {@link Recipient} has had no room. */
    public void wakeConsumers() {
        consumers.values().forEach(member -> member.consumer.wake());
    }

    public void browse(Address queue, @Nullable String selector, long from, Browser.PageSink page) {
        Selector parsed = parse(selector);
        broker.browser.browse(broker.destinations.queueToRead(queue, this), parsed, from, page);
    }

    public void createTemporary(Address address) {
        broker.destinations.createTemporary(address, this);
        temporaries.add(address);
    }

    public void deleteTemporary(Address address) {
        broker.destinations.deleteTemporary(address, this);
        temporaries.remove(address);
    }

    public void unsubscribe(String subscription) {
        broker.destinations.unsubscribe(clientId, subscription);
    }

    /** Ends everything that the connection had, whether it said goodbye or vanished. Call it once. */
    public void close() {
        for (int id : sessions.keySet().toIntArray()) {
            closeSession(id);
        }
        List.copyOf(temporaries).forEach(this::deleteTemporary);
        broker.roster.leave(clientId);
    }

    void rollBack(Mark seen) {
        Consumer consumer = findConsumer(seen.consumer());
        if (consumer != null) {
            consumer.rollBack(seen.delivery());
            forgetIfFinished(seen.consumer(), consumer);
        }
    }

    @Nullable
    Consumer findConsumer(int id) {
        Member member = consumers.get(id);
        return member == null ? null : member.consumer;
    }

    String name() {
        return name;
    }

    @Nullable
    String clientId() {
        return clientId;
    }

    private MessageQueue queueOf(Source source) {
        if (source.subscription != null) {
            return broker.destinations.subscribeDurably(
                    source.address, source.selector, source.noLocal, this, source.subscription);
        }
        return source.address.isTopic()
                ? broker.destinations.subscribe(source.address, source.selector, source.noLocal, this)
                : broker.destinations.queueToRead(source.address, this);
    }

    private void forgetIfFinished(int id, Consumer consumer) {
        if (consumer.isFinished()) {
            consumers.remove(id).session.consumerIds().remove(id);
        }
    }

    private static @Nullable Selector parse(@Nullable String selector) {
        return selector == null ? null : Selector.parse(selector);
    }
}
