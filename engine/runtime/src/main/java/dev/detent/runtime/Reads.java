package dev.detent.runtime;

import dev.detent.core.client.Client;
import dev.detent.core.delivery.Browser;
import dev.detent.wire.Parcel;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Serves one connection's requests that only read. Their answers may have to wait for the disk. */
final class Reads {
    private static final int MAX_WAITING = 1024;

    private final Client client;
    private final Consumer<Response> answers;
    private int waiting;

    Reads(Client client, Consumer<Response> answers) {
        this.client = client;
        this.answers = answers;
    }

    void browse(Request.Browse browse) {
        start(() -> client.browse(
                browse.queue(), browse.selector(), browse.from(), browse.withBodies(), new Page(browse.call())));
    }

    void fetch(Request.Fetch fetch) {
        long call = fetch.call();
        start(() -> client.fetch(
                fetch.consumer(),
                fetch.browsed(),
                fetch.key(),
                fetch.index(),
                piece -> finish(
                        piece == null
                                ? new Response.Failed(call, Refusal.Code.ILLEGAL_STATE, "The message has gone")
                                : new Response.Piece(call, piece))));
    }

    private void start(Runnable read) {
        if (waiting >= MAX_WAITING) {
            throw new Refusal(Refusal.Code.LIMIT, "A connection may wait for " + MAX_WAITING + " reads at once");
        }
        read.run();
        waiting++; // Not before, since a refused read never finishes.
    }

    private void finish(Response answer) {
        waiting--;
        answers.accept(answer);
    }

    private final class Page implements Browser.PageSink {
        private final long call;
        private final List<Parcel> parcels = new ArrayList<>();

        Page(long call) {
            this.call = call;
        }

        @Override
        public void add(Parcel parcel) {
            parcels.add(parcel);
        }

        @Override
        public void end(long next) {
            finish(new Response.Page(call, parcels, next == Browser.END ? Response.Page.END : next));
        }
    }
}
