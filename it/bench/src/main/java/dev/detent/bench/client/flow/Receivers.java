package dev.detent.bench.client.flow;

import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.Session.DUPS_OK_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;

import dev.detent.bench.client.round.Round;
import jakarta.jms.Connection;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import jakarta.jms.Session;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

/** The ways of receiving. Each consumer has a connection of its own. */
public final class Receivers {
    private static final long POLL_MILLIS = 100;

    private interface Handler {
        void handle(Message message) throws JMSException;
    }

    private interface Poll {
        void run() throws JMSException;
    }

    private record Endpoint(Connection connection, Session session, MessageConsumer consumer) {
        static Endpoint open(Round round, ConsumerCheck check, int sessionMode) throws JMSException {
            Connection connection = check.route.connectConsumer(round, check.consumer);
            Session session = connection.createSession(sessionMode);
            return new Endpoint(connection, session, check.route.consumer(session, check.consumer));
        }

        void listen(Round round, Handler handler) throws JMSException {
            consumer.setMessageListener(guarded(round, handler));
            connection.start();
        }
    }

    private Receivers() {}

    public static Receiver automatic(Round round, ConsumerCheck check) throws JMSException {
        Endpoint.open(round, check, AUTO_ACKNOWLEDGE).listen(round, check::take);
        return Receiver.SETTLED;
    }

    public static Receiver lazy(Round round, ConsumerCheck check) throws JMSException {
        Endpoint.open(round, check, DUPS_OK_ACKNOWLEDGE).listen(round, check::take);
        return Receiver.SETTLED;
    }

    public static Receiver transacted(Round round, ConsumerCheck check) throws JMSException {
        Endpoint endpoint = Endpoint.open(round, check, SESSION_TRANSACTED);
        endpoint.listen(round, message -> {
            check.take(message);
            if (check.isBatchComplete()) {
                endpoint.session.commit();
            }
        });
        return () -> {
            // Only a stopped connection's session may be used outside its listener.
            endpoint.connection.stop();
            endpoint.session.commit();
        };
    }

    public static Receiver acknowledging(Round round, ConsumerCheck check) throws JMSException {
        Endpoint endpoint = Endpoint.open(round, check, CLIENT_ACKNOWLEDGE);
        AtomicReference<Message> latest = new AtomicReference<>();
        endpoint.listen(round, message -> {
            latest.set(message);
            check.take(message);
            if (check.isBatchComplete()) {
                message.acknowledge();
            }
        });
        return () -> {
            endpoint.connection.stop();
            Message last = latest.get();
            if (last != null && !check.isBatchComplete()) {
                last.acknowledge();
            }
        };
    }

    public static Receiver polling(Round round, ConsumerCheck check) throws JMSException {
        Endpoint endpoint = Endpoint.open(round, check, AUTO_ACKNOWLEDGE);
        endpoint.connection.start();
        return poll(round, () -> {
            Message message = endpoint.consumer.receive(POLL_MILLIS);
            if (message != null) {
                check.take(message);
            }
        });
    }

    public static Receiver inContext(Round round, ConsumerCheck check) {
        contextConsumer(round, check).setMessageListener(listener(round, check));
        return Receiver.SETTLED;
    }

    public static Receiver pollingBodies(Round round, ConsumerCheck check) {
        JMSConsumer consumer = contextConsumer(round, check);
        return poll(round, () -> {
            byte[] body = consumer.receiveBody(byte[].class, POLL_MILLIS);
            if (body != null) {
                check.take(body);
            }
        });
    }

    static MessageListener listener(Round round, ConsumerCheck check) {
        return guarded(round, check::take);
    }

    private static JMSConsumer contextConsumer(Round round, ConsumerCheck check) {
        JMSContext context = round.context();
        return context.createConsumer(context.createQueue(check.route.name()));
    }

    private static Receiver poll(Round round, Poll poll) {
        AtomicBoolean wanted = new AtomicBoolean(true);
        Future<Boolean> poller = round.start(() -> {
            while (wanted.get()) {
                poll.run();
            }
            return true;
        });
        round.atDisconnect(() -> {
            wanted.set(false);
            poller.get();
        });
        return Receiver.SETTLED;
    }

    private static MessageListener guarded(Round round, Handler handler) {
        return message -> {
            try {
                handler.handle(message);
            } catch (JMSException | RuntimeException e) {
                round.fail(e);
            }
        };
    }
}
