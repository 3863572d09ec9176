package dev.detent.it.servers.app;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.jms.JMSConnectionFactory;
import jakarta.jms.JMSConnectionFactoryDefinition;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Answers a quote with one of twice the price. */
@JMSConnectionFactoryDefinition(
        name = "java:app/jms/quoting",
        resourceAdapter = "detent",
        properties = "objectMessagePackages=" + Quote.PACKAGE)
@JMSDestinationDefinition(
        name = "java:app/jms/quotes",
        interfaceName = "jakarta.jms.Queue",
        className = "dev.detent.ra.outbound.AdministeredQueue",
        destinationName = "quotes",
        properties = "name=quotes",
        resourceAdapter = "detent")
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "java:app/jms/quotes"),
            @ActivationConfigProperty(propertyName = "objectMessagePackages", propertyValue = Quote.PACKAGE)
        })
public class QuoteBean implements MessageListener {
    @Inject
    @JMSConnectionFactory("java:app/jms/quoting")
    private JMSContext context;

    @Override
    public void onMessage(Message request) {
        try {
            Quote asked = request.getBody(Quote.class);
            context.createProducer().send(request.getJMSReplyTo(), new Quote(asked.part(), 2 * asked.price()));
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
