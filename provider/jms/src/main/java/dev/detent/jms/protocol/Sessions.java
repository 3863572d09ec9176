package dev.detent.jms.protocol;

import dev.detent.jms.error.Failures;
import dev.detent.wire.Address;
import dev.detent.wire.Logbook;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A connection's sessions and temporary destinations, and the destinations to which they may pipeline sends. */
public final class Sessions {
    private static final Logbook LOG = Logbook.of(Sessions.class);
    private static final int MAX_CONFIRMED = 1024;

    /** What the sends that a destination has taken say about the next. */
    private static final class Accepted {
        /** Whether it has a limit that could refuse any message. */
        boolean limited;

        /** No cap on lifetimes has forbidden a delay up to this. A topic's next subscriber may yet bring one. */
        long longestDelay;
    }

    private final ClientConnection connection;
    private final Numbered<ClientSession> open = new Numbered<>();
    private final Map<Address, Accepted> confirmed = new LinkedHashMap<>();

    private final Set<Address> temporaries = new LinkedHashSet<>();

    Sessions(ClientConnection connection) {
        this.connection = connection;
    }

    /** Opens a session, without a round trip. */
    public ClientSession open(boolean transacted) throws JMSException {
        connection.lock();
        try {
            connection.checkAlive();
            int limit = connection.terms().maxSessions();
            if (open.size() >= limit) {
                throw Failures.refused(
                        Refusal.Code.LIMIT, "A connection may have " + limit + " sessions (limits.sessions)");
            }
            ClientSession session = open.add(number -> new ClientSession(connection, number, transacted));
            if (connection.isUp()) {
                session.attach();
            }
            return session;
        } finally {
            connection.unlock();
        }
    }

    /** Opens a session that can work in XA branches. */
    public ClientSession openXa() throws JMSException {
        return open(false);
    }

    public void createTemporary(Address address) throws JMSException {
        connection.call(Call.repeatable(call -> new Request.CreateTemporary(
                        call, address, connection.options().temporaryModel()))
                .whenDone(() -> temporaries.add(address)));
    }

    public void deleteTemporary(Address address) throws JMSException {
        connection.call(
                Call.once(call -> new Request.DeleteTemporary(call, address)).whenDone(() -> {
                    temporaries.remove(address);
                    confirmed.remove(address);
                }));
    }

    public void unsubscribe(String subscription) throws JMSException {
        connection.call(Call.once(call -> new Request.Unsubscribe(call, subscription)));
    }

    /** Whether the calling thread is one that runs a session's handlers. */
    public boolean isDispatchThread() {
        return Dispatcher.isDispatchThreadOf(connection);
    }

    /** A refusal fails a transaction, so nothing is lost if a send in one meets a limit. */
    boolean mayPipelineTo(Address address, boolean transactional, long delay) {
        Accepted accepted = confirmed.get(address);
        return accepted != null && (transactional || !accepted.limited) && delay <= accepted.longestDelay;
    }

    void confirm(Address address, boolean limited, long delay) {
        Accepted accepted = confirmed.computeIfAbsent(address, first -> new Accepted());
        accepted.limited = limited;
        accepted.longestDelay = Math.max(accepted.longestDelay, delay);
        if (confirmed.size() > MAX_CONFIRMED) {
            confirmed.remove(confirmed.keySet().iterator().next());
        }
    }

    /** For when one of them may have changed, and the engine does not say which. */
    void forgetDestinations() {
        confirmed.clear();
    }

    void branchAborted(Response.BranchAborted news) {
        ClientSession session = open.get(news.session());
        if (session != null) {
            session.branchAborted(news.branch(), news.reason());
        }
    }

    void credit(Response.SendCredit credit) {
        ClientSession session = open.get(credit.session());
        if (session != null) {
            session.sender().refund(credit.bytes());
        }
    }

    void remove(ClientSession session) {
        open.remove(session.number());
    }

    List<ClientSession> all() {
        return open.snapshot();
    }

    Set<Address> temporaries() {
        return temporaries;
    }

    boolean oweEngine() {
        return all().stream().anyMatch(ClientSession::owesEngine);
    }

    void reconcile(ReconnectOutcome outcome) {
        forgetDestinations();
        int doubtful = all().stream()
                .mapToInt(session -> session.sender().reconcile(outcome))
                .sum();
        if (doubtful > 0) {
            LOG.write(
                    "DET1003W",
                    "The engine restarted or forgot this client, so up to " + doubtful
                            + " non-persistent messages that were sent before may be lost");
        }
    }
}
