package dev.detent.core.link;

import static dev.detent.wire.admin.Attribute.MCAUSER;
import static dev.detent.wire.admin.Attribute.MRRTY;
import static dev.detent.wire.admin.Attribute.MRTMR;
import static dev.detent.wire.admin.Attribute.USEDLQ;

import dev.detent.core.Arrivals;
import dev.detent.core.Broker;
import dev.detent.core.Client;
import dev.detent.core.Schedule;
import dev.detent.core.audit.Actor;
import dev.detent.core.index.Entry;
import dev.detent.core.journal.Change;
import dev.detent.core.link.Standing.Status;
import dev.detent.core.rights.Clearance;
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
    private final Station station;
    private final long link;
    private final long stamp;
    private final Acceptance acceptance;
    private final Client client;
    private final Reporter reporter;
    private final Arrivals arrivals;
    private final Advertiser advertiser;
    private final long patience;
    private final boolean usesDeadLetters;
    private long sequence;

    /** How long the last message is known to have been on its way, because of pauses here. It counts as lived. */
    private long lag;

    private Timers.@Nullable Timer retry;

    Receiver(
            Broker broker,
            Station station,
            long link,
            long stamp,
            Acceptance acceptance,
            Map<String, String> attributes,
            Client client,
            Reporter reporter) {
        this.ledger = broker.ledger();
        this.station = station;
        this.link = link;
        this.stamp = stamp;
        this.acceptance = acceptance;
        this.client = client;
        this.reporter = reporter;
        this.arrivals = new Arrivals(broker, station.peer, clearanceOf(broker, client, MCAUSER.in(attributes)));
        this.advertiser = new Advertiser(ledger, acceptance.engine(), station.peer, reporter);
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
        arrivals.checkNextPart(persistent);
        attempt(ledger.now(), () -> {
            arrivals.checkRoomFor(piece.length);
            arrivals.addPiece(piece, persistent);
            station.standing.bytes += piece.length;
        });
    }

    public void take(Consignment consignment) {
        if (consignment.sequence() != sequence + 1) {
            throw new Refusal(Refusal.Code.PROTOCOL, "message " + consignment.sequence() + " follows " + sequence);
        }
        EncodedMessage message = new EncodedMessage(consignment.message());
        arrivals.checkNextPart(message.header().persistent());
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
        arrivals.abandon();
        advertiser.close();
        station.receiver = null;
        station.standing.become(Status.INACTIVE);
    }

    Actor sender() {
        return client.clearance().actor();
    }

    private static Clearance clearanceOf(Broker broker, Client client, String user) {
        Actor own = client.clearance().actor();
        return user.isEmpty()
                ? client.clearance()
                : new Clearance(broker, new Actor(broker.users().named(user), own.address(), own.via()));
    }

    void hangUp() {
        client.presence().connection().supersede();
    }

    Advertiser advertiser() {
        return advertiser;
    }

    private long endOf(long millis) {
        return Schedule.after(ledger.now(), Math.max(0, millis - lag));
    }

    private void store(Consignment consignment, EncodedMessage message, Schedule schedule, long since) {
        arrivals.checkRoomFor(message.bytes().length);
        try {
            arrivals.deliver(
                    message,
                    schedule,
                    consignment.deliveries(),
                    acceptance.terms().maxLength());
        } catch (Refusal refusal) {
            if (!usesDeadLetters || (refusal.mayPass() && ledger.now() - since < patience)) {
                throw refusal;
            }
            arrivals.bury(message, consignment.deliveries(), station.channel, refusal.reason());
            station.standing.deadLettered++;
        }
        ledger.record(new Change.Advanced(link, new Milestone(++sequence, stamp)), true);
        station.standing.messages++;
        station.standing.bytes += message.bytes().length;
        if (consignment.endsBatch()) {
            station.standing.batches++;
            reporter.confirm(sequence, "");
        }
    }

    private void attempt(long since, Runnable storing) {
        boolean waited = retry != null;
        try {
            storing.run();
            retry = null;
            if (waited) {
                lag += ledger.now() - since;
                station.standing.become(Status.RUNNING);
                reporter.confirm(sequence, "");
            }
        } catch (Refusal obstacle) {
            long pause = Math.min(LONGEST_WAIT_MILLIS, FIRST_WAIT_MILLIS + (ledger.now() - since) / 2);
            retry = ledger.timers().at(ledger.now() + pause, () -> attempt(since, storing));
            station.standing.become(Status.PAUSED, obstacle.reason(), false);
            reporter.confirm(sequence, obstacle.reason());
        }
    }
}
