package dev.detent.runtime.connection;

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
public final class Reads {

    private final Client client;
    private final Consumer<Response> answers;

    public Reads(Client client, Consumer<Response> answers) {
        this.client = client;
        this.answers = answers;
    }

    public void browse(Request.Browse browse) {
        client.browse(browse.queue(), browse.selector(), browse.from(), browse.withBodies(), new Page(browse.call()));
    }

    public void fetch(Request.Fetch fetch) {
        long call = fetch.call();
        client.fetch(
                fetch.consumer(),
                fetch.browsed(),
                fetch.key(),
                fetch.index(),
                piece -> answers.accept(
                        piece == null
                                ? new Response.Failed(call, Refusal.Code.ILLEGAL_STATE, "The message has gone")
                                : new Response.Piece(call, piece)));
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
            answers.accept(new Response.Page(call, parcels, next == Browser.END ? Response.Page.END : next));
        }
    }
}
