package dev.detent.ra;

import dev.detent.ra.engine.Client;
import dev.detent.ra.engine.Engines;
import dev.detent.ra.inbound.Endpoints;
import dev.detent.ra.property.AdapterProperties;
import dev.detent.ra.property.Values;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.ResourceAdapterInternalException;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.util.List;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** Gives an application server Detent's connection factories, destinations and message-driven beans. */
public class DetentResourceAdapter extends AdapterProperties implements ResourceAdapter {
    private static final long serialVersionUID = 1L;

    private transient volatile @Nullable Running running;

    /** What lives from a start to the next stop. */
    private record Running(Engines engines, Endpoints endpoints) {}

    @Override
    public synchronized void start(BootstrapContext context) throws ResourceAdapterInternalException {
        stop();
        try {
            Values values = check();
            values.logIgnored();
            running = run(context, Engines.start(values));
        } catch (ResourceException e) {
            throw new ResourceAdapterInternalException(e.getMessage(), e);
        }
    }

    private static Running run(BootstrapContext context, Engines engines) throws ResourceException {
        try {
            return new Running(engines, new Endpoints(context, own -> engines.client(List.of(own))));
        } catch (ResourceException | RuntimeException e) {
            engines.close();
            throw e;
        }
    }

    @Override
    public synchronized void stop() {
        Running stopping = running;
        running = null;
        if (stopping != null) {
            stopping.endpoints().close();
            stopping.engines().close();
        }
    }

    /**
     * Finds the engine and login for a factory's or activation specification's properties, or else the adapter's. It
     * touches no network, so it fails for a mistake in the configuration and never for an engine that is down.
     *
     * @param beans each beats those before it
     */
    public Client client(List<Values> beans) throws ResourceException {
        return running().engines().client(beans);
    }

    @Override
    public void endpointActivation(MessageEndpointFactory endpoints, ActivationSpec specification)
            throws ResourceException {
        running().endpoints().activate(endpoints, specification);
    }

    @Override
    public void endpointDeactivation(MessageEndpointFactory endpoints, ActivationSpec specification) {
        Running now = running;
        if (now != null) {
            now.endpoints().deactivate(endpoints, specification);
        }
    }

    @Override
    public XAResource[] getXAResources(ActivationSpec[] specifications) throws ResourceException {
        return running().endpoints().recoveryResources(specifications);
    }

    private Running running() throws ResourceException {
        Running now = running;
        if (now == null) {
            throw new jakarta.resource.spi.IllegalStateException("The Detent resource adapter is not started");
        }
        return now;
    }
}
