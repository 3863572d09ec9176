package dev.detent.it.servers.app;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "jms/orders"),
            @ActivationConfigProperty(propertyName = "readAhead", propertyValue = "Sometimes")
        })
public class MistakenBean implements MessageListener {
    @Override
    public void onMessage(Message message) {
        Ledger.add(message);
    }
}
