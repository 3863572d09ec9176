package dev.detent.server.api;

import dev.detent.admin.OutputLimit;
import dev.detent.admin.mqsc.Mqsc;
import dev.detent.server.http.Call;
import dev.detent.server.http.Problem;
import dev.detent.server.http.Reply;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Quantities;
import java.io.IOException;
import java.util.Map;

/** The routes that run any one command. */
final class Commands {
    private Commands() {}

    static Reply run(Call call) throws IOException {
        Parameters given = Parameters.inBody(call.request(), "verb", "subject", "name", "attributes");
        AdminCommand command = new AdminCommand(
                given.constant("verb", AdminCommand.Verb.values()),
                given.constant("subject", AdminCommand.Subject.values()),
                given.text("name", ""),
                given.attributes("attributes"));
        return Reply.json(Map.of("rows", Quantities.typed(new OutputLimit(call.engine()).execute(command))));
    }

    static Reply runMqsc(Call call) throws IOException {
        String command = Parameters.inBody(call.request(), "command").text("command");
        var reply = Mqsc.run(new OutputLimit(call.engine()), command);
        if (reply.refusal() != null && reply.refusal().code() == Refusal.Code.NOT_AUTHORISED) {
            throw Problem.of(reply.refusal());
        }
        return Reply.json(Map.of("outcome", reply.outcome(), "lines", reply.lines()));
    }
}
