package dev.detent.it.servers.app;

import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.MessageDrivenContext;
import jakarta.inject.Inject;
import jakarta.jms.JMSConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Writes and forwards each message, but rolls that back until the delivery that the message names. */
@JMSDestinationDefinition(
        name = "java:app/jms/fickle",
        interfaceName = "jakarta.jms.Queue",
        className = "dev.detent.ra.outbound.AdministeredQueue",
        destinationName = "fickle",
        properties = "name=fickle",
        resourceAdapter = "detent")
@MessageDriven(
        activationConfig =
                @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "java:app/jms/fickle"))
public class FickleBean implements MessageListener {
    @Inject
    @JMSConnectionFactory("jms/detent")
    private JMSContext context;

    @Resource
    private MessageDrivenContext container;

    @Override
    public void onMessage(Message message) {
        try {
            int delivery = message.getIntProperty("JMSXDeliveryCount");
            String entry = message.getBody(String.class) + ", delivery " + delivery;
            Ledger.add(entry);
            context.createProducer().send(message.getJMSReplyTo(), entry);
            if (delivery < message.getIntProperty("succeedAt")) {
                container.setRollbackOnly();
            }
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
