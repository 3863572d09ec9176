package dev.detent.it.failover;

import static dev.detent.it.history.Ledger.Outcome.CONFIRMED;
import static dev.detent.it.history.Ledger.Outcome.IN_DOUBT;
import static dev.detent.it.history.Ledger.Outcome.UNDONE;
import static dev.detent.ra.inbound.Container.TRANSACTIONS;

import dev.detent.it.history.Ledger.Unit;
import dev.detent.it.history.Workload;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.ra.Beans;
import dev.detent.ra.DetentResourceAdapter;
import dev.detent.ra.inbound.Container;
import dev.detent.ra.inbound.DetentActivationSpec;
import dev.detent.ra.inbound.TestBean;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import jakarta.resource.ResourceException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.Transaction;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;

/** A message-driven bean on the real adapter. It sends a message in each delivery's transaction. */
final class Bean implements AutoCloseable {
    private final Container container = new Container();
    private final DetentResourceAdapter adapter = new DetentResourceAdapter();
    private final TestBean endpoints = new TestBean(this::onMessage);
    private final DetentActivationSpec specification = Beans.configure(
            new DetentActivationSpec(), "destination=queue:///" + Workload.BUSY, "maxConcurrency=2", "retryInterval=1");
    private final Map<Thread, Outlet> outlets = new ConcurrentHashMap<>();
    private final Workload workload;
    private final Random random;
    private final XAConnection outbound;

    private record Outlet(XASession session, MessageProducer producer) {}

    Bean(String url, Workload workload, Random random) throws JMSException, ResourceException {
        this.workload = workload;
        this.random = random;
        outbound = new DetentConnectionFactory(url).createXAConnection();
        adapter.setUrl(url);
        adapter.start(container);
        specification.setResourceAdapter(adapter);
        adapter.endpointActivation(endpoints, specification);
    }

    private void onMessage(Message message) throws Exception {
        Unit unit = workload.begin();
        workload.saw(message, unit);
        Transaction transaction = TRANSACTIONS.getTransaction();
        transaction.registerSynchronization(new Completion(unit));
        Outlet outlet = outlet();
        if (!transaction.enlistResource(outlet.session.getXAResource())) {
            throw new IllegalStateException("The send could not join the transaction");
        }
        workload.send(outlet.session, outlet.producer, unit, random);
    }

    private Outlet outlet() throws JMSException {
        Thread thread = Thread.currentThread();
        if (!outlets.containsKey(thread)) {
            XASession session = outbound.createXASession();
            outlets.put(thread, new Outlet(session, session.createProducer(null)));
        }
        return outlets.get(thread);
    }

    @Override
    public void close() throws JMSException {
        try (container;
                outbound) {
            adapter.endpointDeactivation(endpoints, specification);
            adapter.stop();
        }
    }

    private final class Completion implements Synchronization {
        private final Unit unit;

        Completion(Unit unit) {
            this.unit = unit;
        }

        @Override
        public void beforeCompletion() {
            unit.becomes(IN_DOUBT);
        }

        @Override
        public void afterCompletion(int status) {
            if (status == Status.STATUS_COMMITTED) {
                unit.becomes(CONFIRMED);
                workload.countOne();
            } else if (status == Status.STATUS_ROLLEDBACK) {
                unit.becomes(UNDONE);
            }
        }
    }
}
