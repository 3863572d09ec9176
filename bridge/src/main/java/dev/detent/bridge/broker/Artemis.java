package dev.detent.bridge.broker;

import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.util.List;

/**
 * What only Artemis's own API tells. Through JMS, any use of a temporary destination that has gone creates it anew, for
 * nobody. The client is in the provider's loader, so it is reached by reflection.
 */
final class Artemis {
    private static final String ROOT = "org.apache.activemq.artemis.";

    private Artemis() {}

    /** Whether the session is Artemis's, and no broker of its cluster has a queue at the address. A temporary topic has one. */
    static boolean lacks(Session session, String address) throws JMSException {
        if (!session.getClass().getName().startsWith(ROOT + "jms.client.")) {
            return false;
        }
        try {
            Class<?> text = session.getClass().getClassLoader().loadClass(ROOT + "api.core.SimpleString");
            Object core = call(session, "getCoreSession");
            Object answer = core.getClass()
                    .getMethod("addressQuery", text)
                    .invoke(core, text.getConstructor(String.class).newInstance(address));
            return ((List<?>) call(answer, "getQueueNames")).isEmpty();
        } catch (ReflectiveOperationException e) {
            throw (JMSException) new JMSException("Cannot ask Artemis for " + address).initCause(e);
        }
    }

    private static Object call(Object target, String getter) throws ReflectiveOperationException {
        return target.getClass().getMethod(getter).invoke(target);
    }
}
