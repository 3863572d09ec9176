package dev.detent.spring;

import dev.detent.wire.Logbook;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import jakarta.jms.ConnectionFactory;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.util.ClassUtils;

/** Says who supplies the connection factory wherever another could have, as during a migration. */
record OtherProviders(ListableBeanFactory beans, Environment environment) implements SmartInitializingSingleton {
    private static final Logbook LOG = Logbook.of(OtherProviders.class);

    private static final List<String> ADDRESSES = List.of("spring.artemis.broker-url", "spring.activemq.broker-url");
    private static final Map<String, String> CLIENTS = Map.of(
            "Artemis", "org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory",
            "ActiveMQ Classic", "org.apache.activemq.ActiveMQConnectionFactory");

    /** Messages that were meant for a broker must not end up in an embedded engine that nobody asked for. */
    static void checkChoice(Settings settings, Environment environment) {
        for (String address : ADDRESSES) {
            if (!settings.isSet(Registry.URL)
                    && Binder.get(environment).bind(address, String.class).isBound()) {
                throw new IllegalStateException(
                        address + " is set, and detent.url is not. Set detent.url to use Detent,"
                                + " or detent.enabled=false to keep that broker");
            }
        }
    }

    @Override
    public void afterSingletonsInstantiated() {
        if (beans.getBeanNamesForType(Detent.class).length == 0) {
            LOG.write(
                    "DET8001W",
                    "The detent.* properties have no effect, since the application already has the ConnectionFactory "
                            + String.join(", ", beans.getBeanNamesForType(ConnectionFactory.class)));
            return;
        }
        CLIENTS.forEach((name, factory) -> {
            if (ClassUtils.isPresent(factory, null)) {
                LOG.write(
                        "DET8002W",
                        "Detent supplies the ConnectionFactory, though " + name
                                + " is on the class path. Set detent.enabled=false to use that instead");
            }
        });
    }
}
