package dev.detent.it.servers.app;

import jakarta.ejb.Asynchronous;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.jms.JMSConnectionFactory;
import jakarta.jms.JMSContext;

/** Starts outbound transactions. */
@Stateless
public class Teller {
    @Inject
    @JMSConnectionFactory("jms/detent")
    private JMSContext context;

    /** Uses the database first, where a delivery's transaction has the queue first. */
    @Asynchronous
    public void pay(String payment) {
        Ledger.add(payment);
        context.createProducer().send(context.createQueue("payments"), payment);
    }
}
