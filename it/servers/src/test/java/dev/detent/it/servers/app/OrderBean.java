package dev.detent.it.servers.app;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Moves each order from the server's own queue to the ledger, in one transaction. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "jms/orders"),
            @ActivationConfigProperty(propertyName = "maxConcurrency", propertyValue = "8"),
            @ActivationConfigProperty(propertyName = "retryInterval", propertyValue = "1")
        })
public class OrderBean implements MessageListener {
    @Override
    public void onMessage(Message order) {
        Ledger.add(order);
    }
}
