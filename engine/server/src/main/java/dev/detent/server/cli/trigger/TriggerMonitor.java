package dev.detent.server.cli.trigger;

import dev.detent.wire.Address;
import dev.detent.wire.Logbook;
import dev.detent.wire.message.DeadLetterProperties;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads an initiation queue. A message leaves it only once its program has started, or it is a dead letter. */
public final class TriggerMonitor {
    private static final Logbook LOG = Logbook.of(TriggerMonitor.class);

    private final Address queue;
    private final Address deadLetters;
    private final Programs programs;
    private volatile @Nullable MessageConsumer consumer;

    public TriggerMonitor(Address queue, Address deadLetters, Programs programs) {
        this.queue = queue;
        this.deadLetters = deadLetters;
        this.programs = programs;
    }

    /** Runs until {@link #stop}, or until the connection fails. */
    public void serve(Connection connection, Runnable whenOpen) throws JMSException {
        Session session = connection.createSession(Session.SESSION_TRANSACTED);
        MessageConsumer opened = session.createConsumer(session.createQueue(queue.name()));
        consumer = opened;
        connection.start();
        whenOpen.run();
        try {
            for (Message message = next(opened); message != null; message = next(opened)) {
                try {
                    programs.start(Triggers.read(message));
                    session.commit();
                } catch (RefusedTrigger refused) {
                    setAside(message, String.valueOf(refused.getMessage()), session);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private @Nullable Message next(MessageConsumer opened) throws JMSException, InterruptedException {
        try {
            return programs.awaitRoom() ? opened.receive() : null;
        } catch (JMSException e) {
            if (programs.isStopping()) {
                return null;
            }
            throw e;
        }
    }

    /** Any thread may call it. A trigger that is being handled is finished. */
    public void stop() {
        programs.takeNoMore();
        MessageConsumer opened = consumer;
        try {
            if (opened != null) {
                opened.close();
            }
        } catch (JMSException e) {
            LOG.write("DET5210I", "The connection was lost before the stop: " + e.getMessage());
        }
    }

    private void setAside(Message message, String reason, Session session) throws JMSException {
        String refusal = "Started nothing for " + message.getJMSMessageID() + ". " + reason + ". ";
        try (MessageProducer producer = session.createProducer(session.createQueue(deadLetters.name()))) {
            mark(message, reason);
            producer.send(message, message.getJMSDeliveryMode(), message.getJMSPriority(), 0);
            session.commit();
            LOG.write("DET5204W", refusal + "It is now " + message.getJMSMessageID() + " on the " + deadLetters);
        } catch (JMSException | IllegalArgumentException e) {
            LOG.write(
                    "DET5205W",
                    refusal + "It goes back, since the " + deadLetters + " did not take it: " + e.getMessage());
            session.rollback();
        }
    }

    private void mark(Message message, String reason) throws JMSException {
        Map<String, Object> properties = new LinkedHashMap<>();
        for (Enumeration<?> names = message.getPropertyNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            properties.put(name, message.getObjectProperty(name));
        }
        properties.put(DeadLetterProperties.ORIGIN, queue.toString());
        properties.put(DeadLetterProperties.REASON, reason);
        message.clearProperties(); // Makes them writable.
        for (Map.Entry<String, Object> property : properties.entrySet()) {
            message.setObjectProperty(property.getKey(), property.getValue());
        }
    }
}
