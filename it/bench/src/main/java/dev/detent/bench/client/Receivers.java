package dev.detent.bench.client;

import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.Session.DUPS_OK_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;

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
final class Receivers {
    private static final long POLL_MILLIS = 100;

    private interface Handler {
        void handle(Message message) throws JMSException;
    }

    private interface Poll {
        void run() throws JMSException;
    }

    private record Endpoint(Connection connection, Session session, MessageConsumer consumer) {
        static Endpoint open(Round round, Intake intake, int sessionMode) throws JMSException {
            Connection connection = intake.route.connectConsumer(round, intake.consumer);
            Session session = connection.createSession(sessionMode);
            return new Endpoint(connection, session, intake.route.consumer(session, intake.consumer));
        }

        void listen(Round round, Handler handler) throws JMSException {
            consumer.setMessageListener(guarded(round, handler));
            connection.start();
        }
    }

    private Receivers() {}

    static Receiver automatic(Round round, Intake intake) throws JMSException {
        Endpoint.open(round, intake, AUTO_ACKNOWLEDGE).listen(round, intake::take);
        return Receiver.SETTLED;
    }

    static Receiver lazy(Round round, Intake intake) throws JMSException {
        Endpoint.open(round, intake, DUPS_OK_ACKNOWLEDGE).listen(round, intake::take);
        return Receiver.SETTLED;
    }

    static Receiver transacted(Round round, Intake intake) throws JMSException {
        Endpoint endpoint = Endpoint.open(round, intake, SESSION_TRANSACTED);
        endpoint.listen(round, message -> {
            intake.take(message);
            if (intake.isBatchComplete()) {
                endpoint.session.commit();
            }
        });
        return () -> {
            // Only a stopped connection's session may be used outside its listener.
            endpoint.connection.stop();
            endpoint.session.commit();
        };
    }

    static Receiver acknowledging(Round round, Intake intake) throws JMSException {
        Endpoint endpoint = Endpoint.open(round, intake, CLIENT_ACKNOWLEDGE);
        AtomicReference<Message> latest = new AtomicReference<>();
        endpoint.listen(round, message -> {
            latest.set(message);
            intake.take(message);
            if (intake.isBatchComplete()) {
                message.acknowledge();
            }
        });
        return () -> {
            endpoint.connection.stop();
            Message last = latest.get();
            if (last != null && !intake.isBatchComplete()) {
                last.acknowledge();
            }
        };
    }

    static Receiver polling(Round round, Intake intake) throws JMSException {
        Endpoint endpoint = Endpoint.open(round, intake, AUTO_ACKNOWLEDGE);
        endpoint.connection.start();
        return poll(round, () -> {
            Message message = endpoint.consumer.receive(POLL_MILLIS);
            if (message != null) {
                intake.take(message);
            }
        });
    }

    static Receiver inContext(Round round, Intake intake) {
        contextConsumer(round, intake).setMessageListener(listener(round, intake));
        return Receiver.SETTLED;
    }

    static Receiver pollingBodies(Round round, Intake intake) {
        JMSConsumer consumer = contextConsumer(round, intake);
        return poll(round, () -> {
            byte[] body = consumer.receiveBody(byte[].class, POLL_MILLIS);
            if (body != null) {
                intake.take(body);
            }
        });
    }

    static MessageListener listener(Round round, Intake intake) {
        return guarded(round, intake::take);
    }

    private static JMSConsumer contextConsumer(Round round, Intake intake) {
        JMSContext context = round.context();
        return context.createConsumer(context.createQueue(intake.route.name()));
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
