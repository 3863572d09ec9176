package com.example.invoicing;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.jms.JMSConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Turns each order into an invoice. The container takes the one and sends the other in a single transaction. */
@MessageDriven(
        activationConfig = @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "jms/orders"))
public class InvoiceBean implements MessageListener {
    @Inject
    @JMSConnectionFactory("jms/detent")
    JMSContext context;

    @Override
    public void onMessage(Message order) {
        try {
            context.createProducer()
                    .setJMSCorrelationID(order.getJMSMessageID())
                    .send(context.createQueue("invoices"), "Invoice for " + order.getBody(String.class));
        } catch (JMSException e) {
            // The order comes again, and after ten failures it goes to the dead-letter queue.
            throw new EJBException(e);
        }
    }
}
