package dev.detent.it.servers.app;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Shares a subscription with {@link SharedManualBean}. */
@JMSDestinationDefinition(
        name = "java:app/jms/news",
        interfaceName = "jakarta.jms.Topic",
        className = "dev.detent.ra.outbound.AdministeredTopic",
        destinationName = "news",
        properties = "name=news",
        resourceAdapter = "detent")
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "java:app/jms/news"),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Topic"),
            @ActivationConfigProperty(propertyName = "subscriptionDurability", propertyValue = "DurableShared"),
            @ActivationConfigProperty(propertyName = "subscriptionName", propertyValue = "desk")
        })
public class SharedBean implements MessageListener {
    @Override
    public void onMessage(Message story) {
        Ledger.add(story);
    }
}
