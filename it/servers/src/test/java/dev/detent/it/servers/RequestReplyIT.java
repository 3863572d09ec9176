package dev.detent.it.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.it.servers.app.Jndi;
import dev.detent.it.servers.app.Quote;
import dev.detent.it.servers.app.QuoteBean;
import dev.detent.it.servers.site.Archives;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.jms.TemporaryQueue;
import java.util.ArrayList;
import java.util.List;
import javax.naming.NamingException;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs in the web module of an EAR that defines its own factory and queue, and asks the bean in its EJB module. */
@ExtendWith(ArquillianExtension.class)
public class RequestReplyIT {
    private static final long WAIT = 60_000;

    @Deployment
    static EnterpriseArchive application() {
        return ShrinkWrap.create(EnterpriseArchive.class, "quotes.ear")
                .addAsLibrary(ShrinkWrap.create(JavaArchive.class, "model.jar").addClass(Quote.class))
                .addAsModule(Archives.ejbJar("pricing", QuoteBean.class))
                .addAsModule(Archives.testWar("quotes", RequestReplyIT.class));
    }

    @Test
    void requestAndReplyCarryTheApplicationsOwnClass() throws Exception {
        try (JMSContext context = factory().createContext()) {
            assertThat(ask(context, context.createTemporaryQueue(), 21)).isEqualTo(new Quote("bolt", 42));
        }
    }

    @Test
    void aPooledConnectionKeepsNoTemporaryQueueOfItsEarlierUsers() throws Exception {
        List<TemporaryQueue> neverDeleted = new ArrayList<>();
        for (int price = 0; price < 100; price++) {
            try (JMSContext context = factory().createContext()) {
                TemporaryQueue replies = context.createTemporaryQueue();
                neverDeleted.add(replies);
                assertThat(ask(context, replies, price).price()).isEqualTo(2 * price);
            }
        }

        try (JMSContext context = factory().createContext()) {
            for (TemporaryQueue replies : neverDeleted) {
                assertThatThrownBy(() -> context.createProducer().send(replies, "anybody there?"))
                        .isInstanceOf(InvalidDestinationRuntimeException.class);
            }
        }
    }

    private static Quote ask(JMSContext context, TemporaryQueue replies, int price) throws NamingException {
        Queue quotes = Jndi.find("java:app/jms/quotes", Queue.class);
        context.createProducer().setJMSReplyTo(replies).send(quotes, new Quote("bolt", price));
        return context.createConsumer(replies).receiveBody(Quote.class, WAIT);
    }

    private static ConnectionFactory factory() throws NamingException {
        return Jndi.find("java:app/jms/quoting", ConnectionFactory.class);
    }
}
