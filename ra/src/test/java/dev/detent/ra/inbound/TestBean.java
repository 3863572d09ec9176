package dev.detent.ra.inbound;

import static dev.detent.ra.inbound.Container.TRANSACTIONS;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.TextMessage;
import jakarta.jms.XAConnection;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.UnavailableException;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import jakarta.transaction.Status;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.ObjectName;
import javax.transaction.xa.XAResource;

/** A message-driven bean with its container's part around it. */
public final class TestBean implements MessageEndpointFactory {
    public interface Body {
        void onMessage(Message message) throws Exception;
    }

    private static final AtomicInteger NUMBER = new AtomicInteger();

    /** The texts that it was given, and those whose delivery then succeeded. */
    final List<String> seen = new CopyOnWriteArrayList<>();

    final List<String> done = new CopyOnWriteArrayList<>();
    final AtomicInteger endpoints = new AtomicInteger();
    final AtomicInteger refusals = new AtomicInteger();
    final Body body;
    volatile String name = "shop#orders.jar#Bean" + NUMBER.incrementAndGet();
    volatile boolean transacted = true;
    volatile int timeoutSeconds;
    volatile ClassLoader loader = getClass().getClassLoader();

    /** If set, a session of this is enlisted before the endpoint's own, and so completes the branch. */
    volatile XAConnection first;

    /** The step of the container's that fails, if any. */
    volatile String refuses = "";

    DetentActivationSpec specification;

    public TestBean(Body body) {
        this.body = body;
    }

    TestBean() {
        this(message -> {});
    }

    TestBean managingItsOwnTransactions() {
        transacted = false;
        return this;
    }

    static String text(Message message) throws JMSException {
        return message instanceof TextMessage text ? text.getText() : "";
    }

    Set<ObjectName> mbeans() throws JMException {
        return ManagementFactory.getPlatformMBeanServer()
                .queryNames(
                        new ObjectName("dev.detent:type=Endpoint,bean=TestBean,name=" + ObjectName.quote(name) + ",*"),
                        null);
    }

    EndpointMXBean control() throws JMException {
        return JMX.newMXBeanProxy(
                ManagementFactory.getPlatformMBeanServer(), mbeans().iterator().next(), EndpointMXBean.class);
    }

    @Override
    public MessageEndpoint createEndpoint(XAResource resource) throws UnavailableException {
        if (isRefused("createEndpoint")) {
            throw new UnavailableException("The application is not started");
        }
        if (isRefused("initialise")) {
            throw new NoClassDefFoundError("Could not initialize the bean's class");
        }
        endpoints.incrementAndGet();
        return new Endpoint(resource);
    }

    @Override
    public MessageEndpoint createEndpoint(XAResource resource, long timeout) throws UnavailableException {
        return createEndpoint(resource);
    }

    @Override
    public boolean isDeliveryTransacted(Method method) {
        return transacted;
    }

    @Override
    public String getActivationName() {
        return name;
    }

    @Override
    public Class<?> getEndpointClass() {
        return TestBean.class;
    }

    private boolean isRefused(String step) {
        return refuses.equals(step) && refusals.incrementAndGet() > 0;
    }

    private final class Endpoint implements MessageEndpoint, MessageListener {
        private final XAResource resource;
        private ClassLoader outer;
        private String handled;

        Endpoint(XAResource resource) {
            this.resource = resource;
        }

        @Override
        public void beforeDelivery(Method method) throws ResourceException {
            if (isRefused("beforeDelivery")) {
                throw new ResourceException("The bean is not ready");
            }
            outer = Thread.currentThread().getContextClassLoader();
            Thread.currentThread().setContextClassLoader(loader);
            handled = null;
            try {
                if (transacted) {
                    TRANSACTIONS.setTransactionTimeout(timeoutSeconds);
                    TRANSACTIONS.begin();
                    if (first != null) {
                        TRANSACTIONS
                                .getTransaction()
                                .enlistResource(first.createXASession().getXAResource());
                    }
                    TRANSACTIONS.getTransaction().enlistResource(resource);
                }
            } catch (Exception e) {
                throw new ResourceException(e);
            }
        }

        /** It leaves the marking for rollback to the adapter, as a container does that fails before the bean. */
        @Override
        public void onMessage(Message message) {
            try {
                seen.add(text(message));
                body.onMessage(message);
                handled = text(message);
            } catch (Exception e) {
                throw new IllegalStateException(e.getMessage(), e);
            }
        }

        @Override
        public void afterDelivery() throws ResourceException {
            Thread.currentThread().setContextClassLoader(outer);
            try {
                if (transacted && TRANSACTIONS.getStatus() == Status.STATUS_MARKED_ROLLBACK) {
                    TRANSACTIONS.rollback();
                    return;
                }
                if (transacted) {
                    TRANSACTIONS.commit();
                }
                if (handled != null) {
                    done.add(handled);
                }
            } catch (Exception e) {
                throw new ResourceException(e);
            }
        }

        @Override
        public void release() {
            endpoints.decrementAndGet();
        }
    }
}
