package dev.detent.jms.protocol;

import dev.detent.jms.error.ClosedByEngine;
import dev.detent.jms.error.Failures;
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
    private final ClientConnection connection;
    private final Wire wire;
    private final long deadline;
    private final List<Call> stage = new ArrayList<>();

    Restoration(ClientConnection connection, long giveUpAt) {
        this.connection = connection;
        wire = connection.wire();
        long now = System.nanoTime();
        deadline = now + Math.min(connection.options().callNanos(), giveUpAt - now);
    }

    /** Brings the connection up, or throws why the wire was lost. */
    void run() throws IOException {
        wire.checkOpen();
        claimClientId();
        connection.sessions().temporaries().forEach(this::recreate);
        connection.sessions().all().forEach(ClientSession::attach);
        List<ConsumerLifecycle> reopened = reopenConsumers();
        reopened.forEach(lifecycle -> lifecycle.reattach(this::start));
        wire.outbox().post(new Request.Restored());
        finishStage();
        connection.pauses().repeat(wire.outbox());
        wire.outbox().flushDueSoon();
        connection.comeUp();
    }

    private void claimClientId() throws IOException {
        String id = connection.clientId();
        if (id != null) {
            Call claim = start(Call.moot(call -> new Request.SetClientId(call, id)));
            finishStage();
            if (claim.answer instanceof Response.Failed failed) {
                connection.lose(wire, new ClosedByEngine(failed.code(), failed.reason()));
                wire.checkOpen();
            }
        }
    }

    private void recreate(Address temporary) {
        start(Call.moot(call -> new Request.CreateTemporary(
                        call, temporary, connection.options().temporaryModel()))
                .whenOver(ifRefused("The " + temporary, connection::report)));
    }

    private List<ConsumerLifecycle> reopenConsumers() throws IOException {
        List<ConsumerLifecycle> reopened = new ArrayList<>();
        for (ClientConsumer consumer : connection.consumers().all()) {
            ConsumerLifecycle lifecycle = consumer.lifecycle();
            if (lifecycle.mustReopen()) {
                Consumer<Call> refusal = ifRefused("A consumer of the " + consumer.address(), lifecycle::breakOff);
                start(Call.moot(lifecycle::opening).whenOver(refusal.andThen(call -> {
                    if (call.isDone()) {
                        reopened.add(lifecycle);
                    }
                })));
            } else {
                lifecycle.leaveBehind();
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
        stage.add(connection.calls().start(call, deadline));
        return call;
    }

    private void finishStage() throws IOException {
        stage.forEach(connection.calls()::await);
        stage.clear();
        wire.checkOpen();
    }
}
