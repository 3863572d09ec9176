package dev.detent.jms;

import dev.detent.jms.destination.DetentQueue;
import dev.detent.jms.destination.DetentTopic;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import javax.naming.ConfigurationException;
import javax.naming.Context;
import javax.naming.NamingException;
import javax.naming.spi.InitialContextFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes a JNDI context from the environment's {@code connectionFactory.NAME}, {@code queue.NAME} and {@code topic.NAME}
 * entries. The provider URL is that of the factories with the customary names, and of any whose entry is empty.
 */
@SuppressWarnings("JdkObsolete") // JNDI passes a Hashtable.
public final class DetentInitialContextFactory implements InitialContextFactory {
    private static final List<String> CUSTOMARY_NAMES =
            List.of("ConnectionFactory", "QueueConnectionFactory", "TopicConnectionFactory", "XAConnectionFactory");

    @Override
    public Context getInitialContext(@Nullable Hashtable<?, ?> given) throws NamingException {
        Hashtable<Object, Object> environment = given == null ? new Hashtable<>() : new Hashtable<>(given);
        Object url = environment.get(Context.PROVIDER_URL);
        DetentConnectionFactory standard = url == null
                ? new DetentConnectionFactory()
                : new DetentConnectionFactory(url.toString().strip());
        Map<String, Object> bindings = new HashMap<>();
        for (Map.Entry<Object, Object> entry : environment.entrySet()) {
            String[] key = entry.getKey().toString().split("\\.", 2);
            Object bound = key.length < 2 ? null : make(key[0], entry.getValue().toString(), standard);
            if (bound != null && bindings.put(key[1], bound) != null) {
                throw new ConfigurationException("Two entries have the name " + key[1]);
            }
        }
        CUSTOMARY_NAMES.forEach(name -> bindings.putIfAbsent(name, standard));
        return new ReadOnlyContext(bindings, environment);
    }

    private static @Nullable Object make(String kind, String value, DetentConnectionFactory standard)
            throws NamingException {
        try {
            return switch (kind) {
                case "connectionFactory" -> value.isBlank() ? standard : new DetentConnectionFactory(value.strip());
                case "queue" -> new DetentQueue(value.strip());
                case "topic" -> new DetentTopic(value.strip());
                default -> null;
            };
        } catch (IllegalArgumentException e) {
            throw new ConfigurationException(e.getMessage());
        }
    }
}
