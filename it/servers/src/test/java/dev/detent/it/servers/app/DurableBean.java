package dev.detent.it.servers.app;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "jms/prices"),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Topic"),
            @ActivationConfigProperty(propertyName = "subscriptionDurability", propertyValue = "Durable"),
            @ActivationConfigProperty(propertyName = "clientId", propertyValue = "shop"),
            @ActivationConfigProperty(propertyName = "subscriptionName", propertyValue = "gold"),
            @ActivationConfigProperty(propertyName = "messageSelector", propertyValue = "metal = 'gold'")
        })
public class DurableBean implements MessageListener {
    @Override
    public void onMessage(Message price) {
        Ledger.add(price);
    }
}
