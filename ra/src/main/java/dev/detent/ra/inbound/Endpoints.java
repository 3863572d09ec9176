package dev.detent.ra.inbound;

import dev.detent.ra.engine.Client;
import dev.detent.ra.property.Values;
import jakarta.resource.NotSupportedException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.management.JMException;
import javax.naming.NamingException;
import javax.transaction.xa.XAResource;

/** The message-driven beans of one running adapter. */
public final class Endpoints implements AutoCloseable {
    /** A subscriber misses what is published before it attaches, so its deployment waits for that, but not for long. */
    private static final Duration SUBSCRIBING = Duration.ofSeconds(2);

    /** Finds the engine and login that properties name. */
    public interface Clients {
        Client of(Values values) throws ResourceException;
    }

    private record Entry(
            MessageEndpointFactory factory,
            ActivationSpec specification,
            ClientLookup clientLookup,
            Activation activation,
            EndpointControl control) {
        /** Two beans may have equal specifications. */
        @SuppressWarnings("ReferenceEquality")
        boolean isFor(ActivationSpec other) {
            return specification == other;
        }
    }

    private final BootstrapContext context;
    private final Clients clients;
    private final Scheduler scheduler;
    private final Connections connections = new Connections();
    private final List<Entry> active = new CopyOnWriteArrayList<>();

    public Endpoints(BootstrapContext context, Clients clients) throws ResourceException {
        this.context = context;
        this.clients = clients;
        scheduler = new Scheduler(context);
    }

    /** Fails for a mistake in the properties, and never for an engine, a queue or a name that is not there yet. */
    public void activate(MessageEndpointFactory factory, ActivationSpec specification) throws ResourceException {
        Values values = valuesOf(specification);
        EndpointSettings settings = EndpointSettings.of(values);
        Class<?> beanClass = factory.getEndpointClass();
        String beanName = beanClass == null ? "MessageListener" : beanClass.getSimpleName();
        String name = Objects.requireNonNullElse(factory.getActivationName(), beanName);
        ClientLookup clientLookup = new ClientLookup(values, clients);
        Locator locator = new Locator(settings, clientLookup, connections, name);
        boolean subscribes = resolveEarly(locator);
        Activation activation =
                new Activation("The bean " + beanName, settings, new BeanInvoker(factory, context), locator, scheduler);
        EndpointControl control = new EndpointControl(activation);
        try {
            control.register(beanName, name);
        } catch (JMException e) {
            throw new ResourceException("The MBean of " + name + " could not be registered", e);
        }
        values.logIgnored();
        active.add(new Entry(factory, specification, clientLookup, activation, control));
        activation.start(subscribes ? SUBSCRIBING : Duration.ZERO);
    }

    /** Only the deploying thread may see the application's own names. Returns whether the destination is a topic. */
    private static boolean resolveEarly(Locator locator) throws ResourceException {
        try {
            return locator.resolve().source().address().isTopic();
        } catch (NamingException notYetBound) {
            return false; // The activation looks again, and logs it.
        }
    }

    public void deactivate(MessageEndpointFactory factory, ActivationSpec specification) {
        for (Entry entry : active) {
            if (entry.factory().equals(factory) && entry.isFor(specification)) {
                end(entry);
            }
        }
    }

    private void end(Entry entry) {
        if (active.remove(entry)) {
            entry.control().unregister();
            entry.activation().stop();
        }
    }

    /** One resource for each engine. None of them connects before it is used. */
    public XAResource[] recoveryResources(ActivationSpec[] specifications) throws ResourceException {
        List<RecoveryResource> resources = new ArrayList<>();
        for (ActivationSpec specification : specifications) {
            RecoveryResource resource = new RecoveryResource(clientLookupOf(specification));
            if (resources.stream().noneMatch(resource::isSameRM)) {
                resources.add(resource);
            }
        }
        return resources.toArray(XAResource[]::new);
    }

    /** An active endpoint may have found its factory under a name that recovery's thread cannot see. */
    private ClientLookup clientLookupOf(ActivationSpec specification) throws ResourceException {
        for (Entry entry : active) {
            if (entry.isFor(specification)) {
                return entry.clientLookup();
            }
        }
        return new ClientLookup(valuesOf(specification), clients);
    }

    private static Values valuesOf(ActivationSpec specification) throws ResourceException {
        if (specification instanceof DetentActivationSpec ours) {
            return ours.check();
        }
        throw new NotSupportedException(
                specification.getClass().getName() + " is not Detent's activation specification");
    }

    @Override
    public void close() {
        active.forEach(this::end);
        scheduler.close();
    }
}
