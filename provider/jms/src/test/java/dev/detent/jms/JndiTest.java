package dev.detent.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.jms.destination.DetentQueue;
import dev.detent.jms.destination.DetentTopic;
import java.util.Collections;
import java.util.Map;
import java.util.Properties;
import javax.naming.CompositeName;
import javax.naming.ConfigurationException;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NameClassPair;
import javax.naming.NameNotFoundException;
import javax.naming.NamingException;
import javax.naming.OperationNotSupportedException;
import javax.naming.Reference;
import javax.naming.Referenceable;
import javax.naming.spi.NamingManager;
import org.junit.jupiter.api.Test;

@SuppressWarnings("BanJNDI") // The only context is the one under test.
class JndiTest {
    @Test
    void entriesBindFactoriesQueuesAndTopics() throws Exception {
        Context context = context(Map.of(
                Context.PROVIDER_URL,
                "detent://main",
                "connectionFactory.jms/Backup",
                "detent://backup",
                "connectionFactory.Main",
                "",
                "queue.jms/orders.new",
                "queue:///ORDERS",
                "topic.prices",
                "prices/#"));

        assertThat(urlOf(context.lookup("jms/Backup"))).isEqualTo("detent://backup");
        assertThat(urlOf(context.lookup("Main"))).isEqualTo("detent://main");
        assertThat(context.lookup("ConnectionFactory")).isSameAs(context.lookup("Main"));
        assertThat(context.lookup(new CompositeName("jms/orders.new"))).isEqualTo(new DetentQueue("ORDERS"));
        assertThat(context.lookup("prices")).isEqualTo(new DetentTopic("prices/#"));
        assertThat(Collections.list(context.list("")))
                .extracting(NameClassPair::getName)
                .contains("jms/Backup", "prices", "XAConnectionFactory");
    }

    @Test
    void mistakesAreNamed() throws Exception {
        Context context = context(Map.of());

        assertThatThrownBy(() -> context.lookup("orders")).isInstanceOf(NameNotFoundException.class);
        assertThatThrownBy(() -> context.bind("a", "b")).isInstanceOf(OperationNotSupportedException.class);
        assertThatThrownBy(() -> context(Map.of("queue.a", "x", "topic.a", "y")))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining("name a");
        assertThatThrownBy(() -> context(Map.of("queue.a", "queue:///A?expiry=5")))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining("expiry=5");
    }

    @Test
    void aReferenceBringsBackItsObject() throws Exception {
        assertThat(throughReference(new DetentQueue("orders"))).isEqualTo(new DetentQueue("orders"));
        assertThat(throughReference(new DetentTopic("prices"))).isEqualTo(new DetentTopic("prices"));
        assertThat(urlOf(throughReference(new DetentConnectionFactory("detent://a"))))
                .isEqualTo("detent://a");
    }

    @Test
    void theObjectFactoryLeavesOtherClassesAloneAndNamesAMissingAddress() throws Exception {
        DetentObjectFactory factory = new DetentObjectFactory();

        assertThat(factory.getObjectInstance(new Reference("java.lang.String"), null, null, null))
                .isNull();
        assertThatThrownBy(
                        () -> factory.getObjectInstance(new Reference(DetentQueue.class.getName()), null, null, null))
                .hasMessageContaining("needs a name");
    }

    private static Context context(Map<String, String> entries) throws NamingException {
        Properties environment = new Properties();
        environment.putAll(entries);
        environment.put(Context.INITIAL_CONTEXT_FACTORY, "dev.detent.jms.DetentInitialContextFactory");
        return new InitialContext(environment);
    }

    private static Object throughReference(Referenceable object) throws Exception {
        return NamingManager.getObjectInstance(object.getReference(), null, null, null);
    }

    private static String urlOf(Object factory) {
        return ((DetentConnectionFactory) factory).getUrl();
    }
}
