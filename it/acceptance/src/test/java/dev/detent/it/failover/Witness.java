package dev.detent.it.failover;

import static dev.detent.it.history.Ledger.Outcome.IN_DOUBT;

import dev.detent.it.history.Ledger;
import dev.detent.it.history.Ledger.Unit;
import dev.detent.it.history.Workload;
import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A client that stays with one owner whatever happens, so that it is known who confirmed its sends. */
final class Witness implements AutoCloseable {
    private static final String LOYAL = "?reconnect.timeout=0&heartbeat.interval=1h&connect.timeout=2s";

    final Member owner;
    private final Connection connection;
    private final Ledger ledger;
    private final int term;
    private final Session session;
    private final MessageProducer producer;

    /** Connects to the member that is active. */
    Witness(List<Member> members, Ledger ledger, int term) throws JMSException {
        this.ledger = ledger;
        this.term = term;
        connection = new DetentConnectionFactory(Group.urlOf(members) + LOYAL).createConnection();
        try {
            owner = members.stream()
                    .filter(member -> connection.toString().contains("the engine " + member.name + " "))
                    .findFirst()
                    .orElseThrow(() -> new JMSException("Got " + connection));
            session = connection.createSession();
            producer = session.createProducer(session.createQueue(Workload.PARKED));
        } catch (JMSException e) {
            close();
            throw e;
        }
    }

    /** Writes a send. The result tells whether it was confirmed. */
    CompletableFuture<Boolean> send() {
        CompletableFuture<Boolean> confirmed = new CompletableFuture<>();
        Unit unit = ledger.begin();
        unit.becomes(IN_DOUBT);
        try {
            producer.send(ledger.nextMessage(unit, session), new CompletionListener() {
                @Override
                public void onCompletion(Message message) {
                    ledger.confirmedIn(term, unit);
                    confirmed.complete(true);
                }

                @Override
                public void onException(Message message, Exception failure) {
                    confirmed.complete(false);
                }
            });
        } catch (JMSException e) {
            confirmed.complete(false);
        }
        return confirmed;
    }

    @Override
    public void close() throws JMSException {
        connection.close();
    }
}
