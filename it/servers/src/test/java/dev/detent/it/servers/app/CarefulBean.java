package dev.detent.it.servers.app;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

@JMSDestinationDefinition(
        name = "java:app/jms/careful",
        interfaceName = "jakarta.jms.Queue",
        className = "dev.detent.ra.outbound.AdministeredQueue",
        destinationName = "careful",
        properties = "name=careful",
        resourceAdapter = "detent")
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "java:app/jms/careful"),
            @ActivationConfigProperty(propertyName = "autoStopSequentialMessageFailure", propertyValue = "3")
        })
public class CarefulBean implements MessageListener {
    @Override
    public void onMessage(Message message) {
        Ledger.add(message);
    }
}
