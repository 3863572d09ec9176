package dev.detent.core.link;

import static dev.detent.wire.admin.Attribute.MCAUSER;
import static dev.detent.wire.admin.Attribute.MRRTY;
import static dev.detent.wire.admin.Attribute.MRTMR;
import static dev.detent.wire.admin.Attribute.USEDLQ;

import dev.detent.core.Broker;
import dev.detent.core.audit.Actor;
import dev.detent.core.client.Client;
import dev.detent.core.index.Entry;
import dev.detent.core.intake.LinkIntake;
import dev.detent.core.intake.Schedule;
import dev.detent.core.journal.Change;
import dev.detent.core.link.ChannelStatus.Status;
import dev.detent.core.rights.ClientRights;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Timers;
import dev.detent.wire.Refusal;
import dev.detent.wire.link.Acceptance;
import dev.detent.wire.link.Consignment;
import dev.detent.wire.link.Milestone;
import dev.detent.wire.message.EncodedMessage;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the messages of one connection, in order. Each is stored together with its number, so a batch may end anywhere,
 * and a full queue can be waited for while its consumers see the rest.
 */
public final class Receiver {
    private static final long FIRST_WAIT_MILLIS = 5;

    /** Each try also tells the sender that the link is alive. */
    private static final long LONGEST_WAIT_MILLIS = 500;

    private final Ledger ledger;
    private final ReceiverInstance instance;
    private final long link;
    private final long stamp;
    private final Acceptance acceptance;
    private final Client client;
    private final ReceiverConnection connection;
    private final LinkIntake intake;
    private final Advertiser advertiser;
    private final long patience;
    private final boolean usesDeadLetters;
    private long sequence;

    /** How long the last message is known to have been on its way, because of pauses here. It counts as lived. */
    private long lag;

    private Timers.@Nullable Timer retry;

    Receiver(
            Broker broker,
            ReceiverInstance instance,
            long link,
            long stamp,
            Acceptance acceptance,
            Map<String, String> attributes,
            Client client,
            ReceiverConnection connection) {
        this.ledger = broker.ledger();
        this.instance = instance;
        this.link = link;
        this.stamp = stamp;
        this.acceptance = acceptance;
        this.client = client;
        this.connection = connection;
        this.intake = new LinkIntake(broker, instance.peer, rightsOf(broker, client, MCAUSER.in(attributes)));
        this.advertiser = new Advertiser(ledger, broker.links(), acceptance.engine(), instance.peer, connection);
        this.patience = MRRTY.numberIn(attributes, 0) * MRTMR.numberIn(attributes, 0);
        this.usesDeadLetters = USEDLQ.isOnIn(attributes);
        this.sequence = acceptance.reached().sequence();
    }

    public Acceptance acceptance() {
        return acceptance;
    }

    /** Whether it has something that it could not yet store. It must not be given more until it has. */
    public boolean isWaiting() {
        return retry != null;
    }

    public void take(byte[] piece, boolean persistent) {
        intake.checkNextPart(persistent);
        attempt(ledger.now(), () -> {
            intake.checkRoomFor(piece.length);
            intake.addPiece(piece, persistent);
            instance.status.bytes += piece.length;
        });
    }

    public void take(Consignment consignment) {
        if (consignment.sequence() != sequence + 1) {
            throw new Refusal(Refusal.Code.PROTOCOL, "message " + consignment.sequence() + " follows " + sequence);
        }
        EncodedMessage message = new EncodedMessage(consignment.message());
        intake.checkNextPart(message.header().persistent());
        long now = ledger.now();
        lag = Math.max(0, lag - consignment.gap());
        long expiresAt = consignment.lifetime() == Consignment.UNLIMITED
                ? Entry.NEVER
                : Math.max(now, endOf(consignment.lifetime()));
        Schedule schedule = new Schedule(expiresAt, endOf(consignment.delay()));
        attempt(now, () -> store(consignment, message, schedule, now));
    }

    /** Says that the connection has ended. */
    public void close() {
        if (retry != null) {
            retry.cancel();
            retry = null;
        }
        intake.abandon();
        advertiser.close();
        instance.receiver = null;
        instance.status.become(Status.INACTIVE);
    }

    Actor sender() {
        return client.rights().actor();
    }

    private static ClientRights rightsOf(Broker broker, Client client, String user) {
        Actor own = client.rights().actor();
        return user.isEmpty()
                ? client.rights()
                : new ClientRights(broker, new Actor(broker.users().named(user), own.address(), own.via()));
    }

    void hangUp() {
        client.status().connection().supersede();
    }

    Advertiser advertiser() {
        return advertiser;
    }

    private long endOf(long millis) {
        return Schedule.after(ledger.now(), Math.max(0, millis - lag));
    }

    private void store(Consignment consignment, EncodedMessage message, Schedule schedule, long since) {
        intake.checkRoomFor(message.bytes().length);
        try {
            intake.deliver(
                    message,
                    schedule,
                    consignment.deliveries(),
                    acceptance.terms().maxLength());
        } catch (Refusal refusal) {
            // A lack of memory is not the message's fault, and a dead letter would take as much.
            boolean waits = ledger.now() - since < patience || !ledger.memory().isAmple();
            if (!usesDeadLetters || (refusal.mayPass() && waits)) {
                throw refusal;
            }
            intake.deadLetter(message, consignment.deliveries(), instance.channel, refusal.reason());
            instance.status.deadLettered++;
        }
        ledger.record(new Change.Advanced(link, new Milestone(++sequence, stamp)), true);
        instance.status.messages++;
        instance.status.bytes += message.bytes().length;
        if (consignment.endsBatch()) {
            instance.status.batches++;
            connection.confirm(sequence, "");
        }
    }

    private void attempt(long since, Runnable storing) {
        boolean waited = retry != null;
        try {
            storing.run();
            retry = null;
            if (waited) {
                lag += ledger.now() - since;
                instance.status.become(Status.RUNNING);
                connection.confirm(sequence, "");
            }
        } catch (Refusal obstacle) {
            long pause = Math.min(LONGEST_WAIT_MILLIS, FIRST_WAIT_MILLIS + (ledger.now() - since) / 2);
            retry = ledger.timers().at(ledger.now() + pause, () -> attempt(since, storing));
            instance.status.become(Status.PAUSED, obstacle.reason(), false);
            connection.confirm(sequence, obstacle.reason());
        }
    }
}
