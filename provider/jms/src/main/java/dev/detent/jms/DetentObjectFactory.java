package dev.detent.jms;

import dev.detent.jms.destination.DetentQueue;
import dev.detent.jms.destination.DetentTopic;
import java.util.Hashtable;
import javax.naming.ConfigurationException;
import javax.naming.Context;
import javax.naming.Name;
import javax.naming.NamingException;
import javax.naming.RefAddr;
import javax.naming.Reference;
import javax.naming.spi.ObjectFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes a connection factory from a JNDI reference with a {@code url}, and a queue or topic from one with a {@code
 * name}.
 */
public final class DetentObjectFactory implements ObjectFactory {
    @Override
    public @Nullable Object getObjectInstance(
            @Nullable Object stored, @Nullable Name name, @Nullable Context context, @Nullable Hashtable<?, ?> settings)
            throws NamingException {
        if (!(stored instanceof Reference reference)) {
            return null;
        }
        String type = reference.getClassName();
        if (type.equals(DetentConnectionFactory.class.getName())) {
            return new DetentConnectionFactory(text(reference, "url"));
        } else if (type.equals(DetentQueue.class.getName())) {
            return new DetentQueue(text(reference, "name"));
        } else if (type.equals(DetentTopic.class.getName())) {
            return new DetentTopic(text(reference, "name"));
        }
        return null;
    }

    private static String text(Reference reference, String key) throws NamingException {
        RefAddr address = reference.get(key);
        if (address != null && address.getContent() instanceof String text) {
            return text;
        }
        throw new ConfigurationException("A reference to a " + reference.getClassName() + " needs a " + key);
    }
}
