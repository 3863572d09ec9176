package dev.detent.jms.link;

import dev.detent.wire.Id;
import dev.detent.wire.Login;
import dev.detent.wire.MalformedException;
import dev.detent.wire.Transport;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Heartbeat;
import dev.detent.wire.frame.HeartbeatLog;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.UserStamp;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Takes each frame from the engine to the part of the link that it concerns. */
final class ResponseRouter {
 private ResponseRouter() {}

    static void route(Link link, Response frame, long now) throws IOException {
        if (frame instanceof Response.Deliver deliver) {
            link.feeds().deliver(deliver, now);
        } else if (frame.call() != Frame.NO_CALL) {
            link.calls().answer(frame);
        } else if (frame instanceof Response.ConsumerClosed closed) {
            link.feeds().closed(closed);
        } else if (frame instanceof Response.Progress progress) {
            link.feeds().progress(progress);
        } else if (frame instanceof Response.SendCredit credit) {
            link.channels().credit(credit);
        } else if (frame instanceof Response.Failed failed) {
            link.channels().forgetDestinations();
            link.reportRefusal(Failures.refused(failed.code(), failed.reason()));
        } else if (frame instanceof Response.BranchAborted aborted) {
            link.channels().branchAborted(aborted);
        } else if (frame instanceof Response.RulesChanged changed) {
            link.channels().forgetDestinations();
            link.feeds().recall(changed.inhibited());
        } else if (frame instanceof Response.Withheld withheld) {
            link.feeds().withheld(withheld);
        } else if (frame instanceof Response.Barred barred) {
            link.feeds().bar(barred);
        } else if (frame instanceof Response.Ping) {
            link.postSoon(new Request.Pong());
        } else if (frame instanceof Response.Closing closing) {
            throw link.handshake().dismissal(closing);
        } else if (frame instanceof Response.Members members) {
            link.handshake().learn(members);
        } else if (frame instanceof Response.Welcome terms && !link.wire().isWelcomed()) {
            link.handshake().accept(terms);
        } else if (!(frame instanceof Response.Pong)) {
            throw new MalformedException(
                    "the engine sent an unexpected " + frame.getClass().getSimpleName());
        }
    }

}
