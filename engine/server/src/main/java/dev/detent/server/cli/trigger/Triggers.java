package dev.detent.server.cli.trigger;

import dev.detent.wire.admin.Attribute;
import dev.detent.wire.mq.TriggerMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.Map;

/** Takes the texts out of a trigger message, which any client may have sent, and passes them on as variables. */
final class Triggers {
    private Triggers() {}

    /** Each text must be one that an administrator could have defined. */
    static TriggerMessage read(Message message) throws JMSException, RefusedTrigger {
        return new TriggerMessage(
                text(message, TriggerMessage.QUEUE, Attribute.INITQ),
                text(message, TriggerMessage.PROCESS, Attribute.PROCESS),
                text(message, TriggerMessage.TRIGGER_DATA, Attribute.TRIGDATA),
                text(message, TriggerMessage.APPLICATION, Attribute.APPLICID),
                text(message, TriggerMessage.ENVIRONMENT, Attribute.ENVRDATA),
                text(message, TriggerMessage.USER_DATA, Attribute.USERDATA));
    }

    static Map<String, String> variablesOf(TriggerMessage trigger) {
        return Map.of(
                "DETENT_TRIGGER_QUEUE", trigger.queue(),
                "DETENT_TRIGGER_PROCESS", trigger.process(),
                "DETENT_TRIGGER_APPLICID", trigger.application(),
                "DETENT_TRIGGER_TRIGDATA", trigger.triggerData(),
                "DETENT_TRIGGER_ENVRDATA", trigger.environment(),
                "DETENT_TRIGGER_USERDATA", trigger.userData());
    }

    private static String text(Message message, String property, Attribute like) throws JMSException, RefusedTrigger {
        if (!(message.getObjectProperty(property) instanceof String text)) {
            throw new RefusedTrigger("It is not a trigger message: it lacks the string property " + property);
        }
        if (like.form().canonical(text) == null) {
            throw new RefusedTrigger(
                    "Its " + property + " is not " + like.form().describe() + ", without control characters");
        }
        return text;
    }
}
