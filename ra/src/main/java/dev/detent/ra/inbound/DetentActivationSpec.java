package dev.detent.ra.inbound;

import dev.detent.ra.property.ActivationProperties;
import dev.detent.ra.property.PropertyBean;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.ResourceAdapter;
import org.jspecify.annotations.Nullable;

/** Says what a message-driven bean listens to, and how. */
public class DetentActivationSpec extends ActivationProperties implements ActivationSpec {
    private static final long serialVersionUID = 1L;

    private transient @Nullable ResourceAdapter adapter;

    /** Checks all that can be checked without JNDI or an engine. */
    @Override
    public void validate() throws InvalidPropertyException {
        EndpointSettings.of(check());
    }

    @Override
    public @Nullable ResourceAdapter getResourceAdapter() {
        return adapter;
    }

    @Override
    public void setResourceAdapter(ResourceAdapter adapter) {
        this.adapter = adapter;
    }

    @Override
    protected @Nullable PropertyBean parent() {
        return adapter instanceof PropertyBean ours ? ours : null;
    }
}
