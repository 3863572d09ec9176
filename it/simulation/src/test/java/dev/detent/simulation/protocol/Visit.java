package dev.detent.simulation.protocol;

import dev.detent.runtime.Letter;
import dev.detent.runtime.Machine;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** One simulated connection, as its application sees it: with sessions and a temporary queue that outlast cuts. */
final class Visit {
    final Link link;
    final List<Booth> booths = new ArrayList<>();
    final Mailbox temporaryQueue;

    /** Whether nobody else is sending or receiving. */
    boolean alone;

    private final Machine machine;
    final Model model;
    private final String clientId;
    private final List<Feed> feeds = new ArrayList<>();
    private boolean restored;

    /** The client ID and the identity may be null. */
    Visit(Machine machine, Model model, String clientId, UUID identity) {
        this.machine = machine;
        this.model = model;
        this.clientId = clientId;
        this.temporaryQueue = Mailbox.temporaryQueue("replies " + model.tick());
        this.link = new Link(machine, this, identity);
    }

    /** Call it before the engine's welcome. */
    Booth addDesk(Booth.Mode mode, Coordinator coordinator) {
        Booth booth = new Booth(booths.size(), mode, this, machine, model, coordinator);
        booths.add(booth);
        return booth;
    }

    Feed addFeed(Mailbox mailbox, boolean evenOnly) {
        Feed feed = new Feed(feeds.size(), mailbox, evenOnly, this, machine, model);
        feeds.add(feed);
        return feed;
    }

    boolean isReading(Mailbox mailbox) {
        return feeds.stream().anyMatch(feed -> feed.open && feed.mailbox == mailbox);
    }

    boolean isReady() {
        return restored && !link.isCut();
    }

    void read(int mostBytes) {
        link.read(mostBytes);
        if (!restored && !link.isCut() && link.isIdle()) {
            link.write(new Request.Restored());
            restored = true;
        }
    }

    /** Carries bytes both ways until nothing more happens without time passing. */
    void pump() {
        for (long tasks = -1; tasks != machine.scheduler.tasksRun(); ) {
            tasks = machine.scheduler.tasksRun();
            read(Integer.MAX_VALUE);
            link.carryToEngine(Integer.MAX_VALUE);
            machine.settle();
        }
    }

    void browse(Mailbox queue, boolean evenOnly, long from) {
        long askedAt = machine.now();
        link.call(call -> new Request.Browse(call, queue.address(), evenOnly ? Letter.EVEN : null, from), answer -> {
            Response.Page page = (Response.Page) answer;
            page.items().forEach(item -> model.browsed(queue, evenOnly, item, askedAt));
            if (page.next() != Response.Page.END) {
                browse(queue, evenOnly, page.next());
            }
        });
    }

    void receive(Response.Deliver delivery) {
        feeds.get(delivery.consumer()).receive(delivery);
    }

    void disconnected() {
        restored = false;
        booths.forEach(Booth::disconnect);
    }

    void restore(boolean sameIncarnation) {
        if (clientId != null) {
            link.call(call -> new Request.SetClientId(call, clientId));
        }
        link.call(call -> new Request.CreateTemporary(call, temporaryQueue.address(), ""));
        booths.forEach(booth -> booth.restore(sameIncarnation));
    }
}
