package dev.detent.fuzz;

import static dev.detent.fuzz.Samples.DEAD_LETTERS;
import static dev.detent.fuzz.Samples.QUEUE;
import static dev.detent.runtime.Sandbox.PLAIN;

import dev.detent.runtime.Sandbox;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Mark;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The input is a message. If the engine takes it, it is selected, failed, redriven, expired, recovered and exported. */
final class JourneyTarget extends EngineTarget {
    private static final String SELECTOR = "i = 5 OR JMSCorrelationID = 'c' OR JMSXGroupID = 'g' OR JMSType = 'k'";

    @Override
    List<byte[]> seeds() throws IOException {
        return Samples.messages();
    }

    @Override
    boolean take(byte[] input) throws IOException {
        Sandbox engine = Samples.furnishedEngine();
        Sandbox.Line client = engine.logIn(null);
        boolean accepted =
                client.ask(new Request.Send(1, true, PLAIN, input)).stream().anyMatch(Response.Done.class::isInstance);
        engine.requireRunning();
        if (!accepted) {
            return false;
        }
        client.ask(new Request.Browse(2, QUEUE, SELECTOR, 0, false));
        client.ask(new Request.OpenConsumer(3, PLAIN, 0, Source.of(QUEUE, null, false)));
        if (client.ask(new Request.Credit(0, 1, 1)).stream().anyMatch(Response.Deliver.class::isInstance)) {
            client.ask(new Request.Rollback(4, PLAIN, List.of(new Mark(0, 1))));
        }
        export(client, 5);
        engine.executeAll(List.of(new AdminCommand(Verb.REDRIVE, Subject.QUEUE, DEAD_LETTERS.name(), Map.of())));
        client.ask(new Request.Credit(0, 1, 1));
        engine.restart();
        engine.pass(6000);
        export(engine.logIn(null), 1);
        engine.requireRunning();
        return true;
    }

    private static void export(Sandbox.Line client, long call) throws IOException {
        for (var queue : List.of(QUEUE, DEAD_LETTERS, Address.queue("E"))) {
            List<Response> heard = client.ask(new Request.Browse(call, queue, null, 0));
            Response last = heard.isEmpty() ? null : heard.get(heard.size() - 1);
            require(last instanceof Response.Page, "A browse is answered", heard);
            for (var parcel : ((Response.Page) last).items()) {
                ExportTarget.requireRoundTrip(parcel.message());
            }
        }
    }
}
