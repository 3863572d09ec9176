package dev.detent.bridge.broker;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.detent.bridge.config.Endpoint;
import dev.detent.bridge.config.Entry;
import dev.detent.bridge.config.ProviderSpec;
import dev.detent.jms.Forwarding;
import dev.detent.jms.Forwarding.Taken;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XAConnectionFactory;
import java.lang.reflect.Method;
import java.util.Hashtable;
import java.util.stream.Stream;
import javax.naming.ConfigurationException;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NameNotFoundException;
import javax.naming.NamingException;
import javax.naming.NoInitialContextException;
import org.jspecify.annotations.Nullable;

/** The other provider. A thread that uses it must have {@link #loader} as its context class loader. */
public final class ForeignBroker implements Broker {
    private static final String JNDI = "jndi:";

    private final ProviderSpec spec;
    private final ClassLoader loader;
    private @Nullable XAConnectionFactory factory;

    /** Also sets this thread's context class loader. A factory in JNDI is looked up later, since its server may be down. */
    public ForeignBroker(ProviderSpec spec) {
        this.spec = spec;
        loader = new ProviderLoader(spec.classPath());
        Thread.currentThread().setContextClassLoader(loader);
        if (!spec.factory().value().startsWith(JNDI)) {
            factory = configured(Beans.create(spec.factory(), loader));
        }
    }

    public ClassLoader loader() {
        return loader;
    }

    @Override
    public XAConnection connect() throws JMSException {
        Entry user = spec.user();
        Entry password = spec.password();
        return user == null
                ? factory().createXAConnection()
                : factory().createXAConnection(user.value(), password == null ? null : password.value());
    }

    private synchronized XAConnectionFactory factory() throws JMSException {
        if (factory == null) {
            factory = configured(lookUp(spec.factory().value().substring(JNDI.length())));
        }
        return factory;
    }

    private XAConnectionFactory configured(Object found) {
        if (!(found instanceof XAConnectionFactory xa)) {
            throw spec.factory()
                    .mistake("gives a " + found.getClass().getName() + ", which is not an XAConnectionFactory."
                            + " Without XA a crash could lose or repeat messages, so name the provider's XA factory.");
        }
        spec.properties().forEach(property -> Beans.set(xa, property));
        makeSendsWait(xa);
        return xa;
    }

    /** Otherwise ActiveMQ Classic drops a send that it refuses in a branch, and can still let the branch commit. */
    private void makeSendsWait(XAConnectionFactory xa) {
        if (Stream.of(xa.getClass().getMethods()).map(Method::getName).anyMatch("setAlwaysSyncSend"::equals)) {
            Entry named = spec.factory();
            Beans.set(xa, new Entry(named.file(), named.line(), "factory.alwaysSyncSend", "true"));
        }
    }

    @Override
    public Destination destination(Session session, PortableDestination place) throws JMSException {
        if (place.isTemporary() && Artemis.lacks(session, place.name())) {
            throw new InvalidDestinationException("The temporary " + place + " has been deleted");
        }
        return Broker.super.destination(session, place);
    }

    @Override
    public Destination destination(Session session, Endpoint endpoint) throws JMSException {
        if (!endpoint.inJndi()) {
            return Broker.super.destination(session, endpoint);
        }
        Object found = lookUp(endpoint.name());
        if (found instanceof Destination destination
                && PortableDestination.of(destination).isTopic() == endpoint.isTopic()) {
            return destination;
        }
        throw new Failure(
                Exit.USAGE,
                "The " + endpoint + " is bound to a " + found.getClass().getName() + ".");
    }

    @SuppressWarnings({"JdkObsolete", "BanJNDI"}) // JNDI takes a Hashtable, and the names are the administrator's.
    private Object lookUp(String name) throws JMSException {
        Hashtable<String, String> environment = new Hashtable<>();
        spec.environment().forEach(entry -> environment.put(entry.key().substring("jndi.".length()), entry.value()));
        try {
            Context context = new InitialContext(environment);
            try {
                return context.lookup(name);
            } finally {
                context.close();
            }
        } catch (NoInitialContextException | ConfigurationException | NameNotFoundException e) {
            throw new Failure(Exit.USAGE, "Cannot look up " + name + " with the jndi keys of [provider]: " + e);
        } catch (NamingException e) {
            throw (JMSException) new JMSException("Cannot look up " + name).initCause(e);
        }
    }

    @Override
    public @Nullable Taken take(MessageConsumer consumer, long waitMillis) throws JMSException {
        Message message = waitMillis == 0 ? consumer.receiveNoWait() : consumer.receive(waitMillis);
        return message == null
                ? null
                : new Taken(
                        message,
                        nanosLeft(message.getJMSTimestamp(), message.getJMSExpiration(), System.currentTimeMillis()));
    }

    /**
     * JMS gives only an instant on the sender's clock. If that clock is ahead of this one, the lifetime is at least kept
     * from growing. If it is behind, the result can be negative.
     */
    static long nanosLeft(long sentAt, long expiration, long now) {
        return expiration == 0 ? Forwarding.UNLIMITED : MILLISECONDS.toNanos(expiration - Math.max(now, sentAt));
    }

    @Override
    public void setProperty(Message message, String name, @Nullable Object value) throws JMSException {
        try {
            message.setObjectProperty(name, value);
        } catch (JMSException | RuntimeException e) {
            // A provider need not let others set JMSXUserID, another vendor's JMS_ properties and the like.
            if (!name.startsWith("JMS") || name.startsWith("JMSXGroup")) {
                throw e;
            }
        }
    }
}
