package dev.detent.jms.protocol;

import dev.detent.jms.error.Failures;
import dev.detent.wire.MalformedException;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;

/** Takes each frame from the engine to the part of the connection that it concerns. */
final class ResponseRouter {
    private ResponseRouter() {}

    static void route(ClientConnection connection, Response frame, long now) throws IOException {
        if (frame instanceof Response.Deliver deliver) {
            connection.consumers().deliver(deliver, now);
        } else if (frame.call() != Frame.NO_CALL) {
            connection.calls().answer(frame);
        } else if (frame instanceof Response.ConsumerClosed closed) {
            connection.consumers().closed(closed);
        } else if (frame instanceof Response.Progress progress) {
            connection.consumers().progress(progress);
        } else if (frame instanceof Response.SendCredit credit) {
            connection.sessions().credit(credit);
        } else if (frame instanceof Response.Failed failed) {
            connection.sessions().forgetDestinations();
            connection.reportRefusal(Failures.refused(failed.code(), failed.reason()));
        } else if (frame instanceof Response.BranchAborted aborted) {
            connection.sessions().branchAborted(aborted);
        } else if (frame instanceof Response.RulesChanged changed) {
            connection.sessions().forgetDestinations();
            connection.consumers().recall(changed.inhibited());
        } else if (frame instanceof Response.Withheld withheld) {
            connection.consumers().withheld(withheld);
        } else if (frame instanceof Response.Barred barred) {
            connection.consumers().bar(barred);
        } else if (frame instanceof Response.Ping) {
            connection.postSoon(new Request.Pong());
        } else if (frame instanceof Response.Closing closing) {
            throw connection.handshake().closedByEngine(closing);
        } else if (frame instanceof Response.Members members) {
            connection.handshake().learn(members);
        } else if (frame instanceof Response.Welcome terms && !connection.wire().isWelcomed()) {
            connection.handshake().accept(terms);
        } else if (!(frame instanceof Response.Pong)) {
            throw new MalformedException(
                    "the engine sent an unexpected " + frame.getClass().getSimpleName());
        }
    }
}
