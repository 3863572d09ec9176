package dev.detent.runtime.connection;

import dev.detent.core.client.Client;
import dev.detent.core.journal.Profile;
import dev.detent.core.link.Receiver;
import dev.detent.core.link.ReceiverConnection;
import dev.detent.runtime.Owner;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Logbook;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.link.Acceptance;
import dev.detent.wire.link.Advert;
import dev.detent.wire.link.ChannelTls;
import dev.detent.wire.link.Offer;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Serves a connection whose client is another engine's sender channel. */
final class LinkRequests implements ReceiverConnection {
    private static final Logbook LOG = Logbook.of(LinkRequests.class);

    /** A sender that is owed a confirmation gives up on silence, though a large message may just be slow to cross. */
    private static final long LONGEST_SILENCE_MILLIS = 500;

    private final Owner owner;
    private final Endpoint endpoint;
    private final Client client;
    private final Consumer<Response> answers;
    private @Nullable Receiver receiver;
    private long spokeAt;

    LinkRequests(Owner owner, Endpoint endpoint, Client client, Consumer<Response> answers) {
        this.owner = owner;
        this.endpoint = endpoint;
        this.client = client;
        this.answers = answers;
    }

    void open(Request.OpenLink open) {
        if (receiver != null) {
            throw new Refusal(Refusal.Code.PROTOCOL, "a link was opened twice");
        }
        Offer offer = open.offer();
        try {
            checkTls(offer.channel());
            receiver = owner.broker().links().open(offer, client, this);
        } catch (Refusal refusal) {
            report("DET2306W", offer, "is refused. " + refusal.reason());
            throw refusal;
        }
        Acceptance acceptance = receiver.acceptance();
        say(new Response.LinkOpened(open.call(), acceptance));
        endpoint.useHeartbeat(acceptance.terms().pingAfter(), acceptance.terms().pingTimeout());
        if (acceptance.forgiven().isEmpty()) {
            report("DET2305I", offer, "is linked");
        } else {
            report("DET2307W", offer, "goes on after a reset. " + acceptance.forgiven());
        }
    }

    void take(Request.Carry carry) {
        receiver().take(carry.consignment());
        pace();
    }

    void take(Request.CarryPiece piece) {
        receiver().take(piece.bytes(), piece.persistent());
        pace();
    }

    /** Whether all that follows must wait behind a message that could not yet be stored. */
    boolean isWaiting() {
        return receiver != null && receiver.isWaiting();
    }

    /** Says that some bytes have come. */
    void heard() {
        if (receiver != null && owner.now() - spokeAt >= LONGEST_SILENCE_MILLIS) {
            spokeAt = owner.now();
            endpoint.send(new Response.Pong(), owner.fence().recentProof());
        }
    }

    void end() {
        if (receiver != null) {
            receiver.close();
            receiver = null;
        }
    }

    @Override
    public void confirm(long sequence, String obstacle) {
        say(new Response.Arrived(sequence, obstacle));
    }

    @Override
    public void advertise(List<Advert> added, List<Advert> withdrawn, boolean complete) {
        say(new Response.Adverts(added, withdrawn, complete));
    }

    private void checkTls(String channel) {
        Profile profile = owner.broker().ledger().state().directory().find(Subject.CHANNEL, channel);
        ChannelTls demands = profile == null ? null : ChannelTls.of(profile.attributes());
        if (demands != null) {
            demands.check(endpoint.encryption());
        }
    }

    private void say(Response response) {
        spokeAt = owner.now();
        answers.accept(response);
    }

    private void pace() {
        if (owner.endpoints().isCongested()) {
            endpoint.pause();
        }
    }

    private Receiver receiver() {
        if (receiver == null) {
            throw new Refusal(Refusal.Code.PROTOCOL, "a link's message came before its opening");
        }
        return receiver;
    }

    private void report(String code, Offer offer, String news) {
        LOG.write(
                code,
                "The channel " + offer.channel() + " from " + offer.engine() + " at "
                        + client.status().connection().address() + " " + news);
    }
}
