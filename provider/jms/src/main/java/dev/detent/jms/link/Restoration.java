package dev.detent.jms.link;

import dev.detent.wire.Address;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Tells the engine, over a new wire, what the client had. Each stage waits for its answers, because the next would break
 * the protocol after a refusal. The application runs on between stages, and a loss at any point leaves nothing to undo.
 */
final class Restoration {
    private final Link link;
    private final Wire wire;
    private final long deadline;
    private final List<Call> stage = new ArrayList<>();

    Restoration(Link link, long giveUpAt) {
        this.link = link;
        wire = link.wire();
        long now = System.nanoTime();
        deadline = now + Math.min(link.options().callNanos(), giveUpAt - now);
    }

    /** Brings the link up, or throws why the wire was lost. */
    void run() throws IOException {
        wire.checkOpen();
        claimClientId();
        link.channels().temporaries().forEach(this::recreate);
        link.channels().all().forEach(Channel::attach);
        List<Tenure> reopened = reopenFeeds();
        reopened.forEach(tenure -> tenure.reattach(this::start));
        wire.outbox().post(new Request.Restored());
        finishStage();
        link.pauses().repeat(wire.outbox());
        wire.outbox().flushDueSoon();
        link.comeUp();
    }

    private void claimClientId() throws IOException {
        String id = link.clientId();
        if (id != null) {
            Call claim = start(Call.moot(call -> new Request.SetClientId(call, id)));
            finishStage();
            if (claim.answer instanceof Response.Failed failed) {
                link.lose(wire, new Dismissal(failed.code(), failed.reason()));
                wire.checkOpen();
            }
        }
    }

    private void recreate(Address temporary) {
        start(Call.moot(call -> new Request.CreateTemporary(
                        call, temporary, link.options().temporaryModel()))
                .whenOver(ifRefused("The " + temporary, link::report)));
    }

    private List<Tenure> reopenFeeds() throws IOException {
        List<Tenure> reopened = new ArrayList<>();
        for (Feed feed : link.feeds().all()) {
            Tenure tenure = feed.tenure();
            if (tenure.mustReopen()) {
                Consumer<Call> refusal = ifRefused("A consumer of the " + feed.address(), tenure::breakOff);
                start(Call.moot(tenure::opening).whenOver(refusal.andThen(call -> {
                    if (call.isDone()) {
                        reopened.add(tenure);
                    }
                })));

            } else {
                tenure.leaveBehind();
            }
        }
        finishStage();
        return reopened;
    }

    private static Consumer<Call> ifRefused(String what, Consumer<JMSException> action) {
        return call -> {
            if (call.answer instanceof Response.Failed failed) {
                action.accept(Failures.refused(
                        failed.code(), what + " could not be restored after a reconnection: " + failed.reason()));
            }
        };
    }

    private Call start(Call call) {
        stage.add(link.calls().start(call, deadline));
        return call;
    }

    private void finishStage() throws IOException {
        stage.forEach(link.calls()::await);
        stage.clear();
        wire.checkOpen();
    }
}
