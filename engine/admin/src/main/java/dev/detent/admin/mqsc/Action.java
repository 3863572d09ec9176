package dev.detent.admin.mqsc;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What a statement asks of the engine, and how it words the results, of which there is one for each command. */
record Action(List<AdminCommand> commands, Function<List<AdminResult>, Reply> wording) {
    /** One command, whose refusal needs no words but the engine's. */
    static Action of(AdminCommand command, Function<List<Map<String, String>>, Reply> success) {
        return new Action(List.of(command), results -> {
            Refusal refusal = results.get(0).refusal();
            return refusal == null ? success.apply(results.get(0).rows()) : Reply.refused(refusal);
        });
    }

    static Action of(AdminCommand command, String confirmation) {
        return of(command, rows -> Reply.done(confirmation));
    }

    /** One that needs no engine. */
    static Action settled(Reply reply) {
        return new Action(List.of(), none -> reply);
    }

    /** The same, except that one kind of refusal is a success. */
    Action forgiving(Refusal.Code code, String confirmation) {
        return new Action(commands, results -> {
            Reply reply = wording.apply(results);
            Refusal refusal = reply.refusal();
            return refusal != null && refusal.code() == code ? Reply.done(confirmation) : reply;
        });
    }
}
