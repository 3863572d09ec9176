package dev.detent.it.servers.app;

import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.transaction.UserTransaction;

/** Rolls back one transaction of its own and commits another, and fails the first time that it sees a message. */
@JMSDestinationDefinition(
        name = "java:app/jms/manual",
        interfaceName = "jakarta.jms.Queue",
        className = "dev.detent.ra.outbound.AdministeredQueue",
        destinationName = "manual",
        properties = "name=manual",
        resourceAdapter = "detent")
@TransactionManagement(TransactionManagementType.BEAN)
@MessageDriven(
        activationConfig =
                @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "java:app/jms/manual"))
public class ManualBean implements MessageListener {
    @Resource
    private UserTransaction transaction;

    @Override
    public void onMessage(Message message) {
        try {
            transaction.begin();
            Ledger.add("manual, rolled back");
            transaction.rollback();
            transaction.begin();
            Ledger.add("manual, delivery " + message.getIntProperty("JMSXDeliveryCount"));
            transaction.commit();
            if (!message.getJMSRedelivered()) {
                throw new IllegalStateException("The first delivery fails, as the test intends");
            }
        } catch (Exception e) {
            throw new EJBException(e);
        }
    }
}
