package dev.detent.admin.mqsc;

import dev.detent.admin.mqsc.syntax.Parameter;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Form;
import dev.detent.wire.admin.Option;
import java.util.List;
import java.util.Map;

/** The commands that operate channels. */
final class Channels {
    private static final List<String> TYPES =
            List.of("SDR", "RCVR", "SVR", "RQSTR", "SVRCONN", "CLNTCONN", "CLUSSDR", "CLUSRCVR", "AMQP", "MQTT");

    private Channels() {}

    /** Takes the type, and returns whether the command can go on. It refuses those that only MQ has. */
    static boolean takeType(Arguments given, Map<String, String> attributes) {
        Parameter parameter = given.take(Attribute.CHLTYPE.name());
        String type = parameter == null ? null : parameter.choice(TYPES);
        if (type != null && !Attribute.CHLTYPE.form().words().contains(type)) {
            given.refuse(
                    "CHLTYPE(" + type + ")",
                    "A client needs no channel, only the engine's URL. Engines are linked by SDR and RCVR channels.");
            return false;
        }
        if (type != null) {
            attributes.put(Attribute.CHLTYPE.name(), type);
        }
        return true;
    }

    static Action start(Arguments given) {
        given.takeIgnoreState(); // Starting what is started is never a failure.
        return action(given, Verb.START, Map.of(), "AMQ8018I: Start Detent channel accepted.");
    }

    static Action stop(Arguments given) {
        boolean forced =
                !given.takeChoice("MODE", "QUIESCE", "FORCE", "TERMINATE").equals("QUIESCE");
        given.takeIgnoreState();
        if (given.takeChoice("STATUS", "STOPPED", "INACTIVE").equals("INACTIVE")) {
            given.refuse("STATUS(INACTIVE)", "A channel that is stopped stays so until START CHANNEL.");
        }
        for (String filter : List.of("CONNAME", "QMNAME")) {
            if (given.take(filter) != null) {
                given.refuse("STOP CHANNEL with " + filter, "STOP CONN ends the connection of one sender.");
            }
        }
        Map<String, String> options = forced ? Map.of(Option.FORCE, Form.YES) : Map.of();
        return action(given, Verb.STOP, options, "AMQ8019I: Stop Detent channel accepted.");
    }

    static Action reset(Arguments given) {
        if (given.take("SEQNUM") != null) {
            given.ignore("SEQNUM"); // The receiver takes the sender's number, whatever that is.
        }
        return action(given, Verb.RESET, Map.of(), "AMQ8023I: Detent channel reset.");
    }

    static Action resolve(Arguments given) {
        Parameter action = given.take("ACTION");
        given.finishWithOptions("CMDSCOPE", "CHLDISP");
        String decision =
                given.require(action, "ACTION(COMMIT) or ACTION(BACKOUT)").choice(List.of("COMMIT", "BACKOUT"));
        return Action.of(
                command(given, decision.equals("COMMIT") ? Verb.COMMIT : Verb.ROLLBACK, Map.of()),
                "DTN0030I: Detent channel resolved.");
    }

    private static Action action(Arguments given, Verb verb, Map<String, String> options, String confirmation) {
        given.finishWithOptions("CMDSCOPE", "CHLDISP");
        return Action.of(command(given, verb, options), confirmation);
    }

    private static AdminCommand command(Arguments given, Verb verb, Map<String, String> options) {
        return new AdminCommand(verb, Subject.CHANNEL, given.name(), options);
    }
}
