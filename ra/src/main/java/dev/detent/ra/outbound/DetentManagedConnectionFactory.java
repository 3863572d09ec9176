package dev.detent.ra.outbound;

import dev.detent.ra.DetentResourceAdapter;
import dev.detent.ra.engine.Client;
import dev.detent.ra.engine.OwnLoader;
import dev.detent.ra.property.FactoryProperties;
import dev.detent.ra.property.PropertyBean;
import dev.detent.ra.property.Values;
import jakarta.resource.NotSupportedException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionManager;
import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.ManagedConnectionFactory;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.ResourceAdapterAssociation;
import jakarta.resource.spi.ValidatingManagedConnectionFactory;
import java.io.PrintWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.security.auth.Subject;
import org.jspecify.annotations.Nullable;

/** Makes and matches the connections of one pool. */
@SuppressWarnings("rawtypes") // The contracts' sets have no type.
public class DetentManagedConnectionFactory extends FactoryProperties
        implements ManagedConnectionFactory, ValidatingManagedConnectionFactory, ResourceAdapterAssociation {
    private static final long serialVersionUID = 1L;

    private transient volatile @Nullable DetentResourceAdapter adapter;
    private transient @Nullable PrintWriter logWriter;

    @Override
    public Object createConnectionFactory(ConnectionManager manager) throws ResourceException {
        check().logIgnored();
        return new ContainerConnectionFactory(this, manager);
    }

    @Override
    public Object createConnectionFactory() throws ResourceException {
        throw new NotSupportedException("Outside an application server, use dev.detent.jms.DetentConnectionFactory");
    }

    @Override
    public ManagedConnection createManagedConnection(@Nullable Subject subject, @Nullable ConnectionRequestInfo request)
            throws ResourceException {
        SignOn signOn = SignOn.choose(this, subject, request);
        Client client = client(List.of());
        return OwnLoader.call(() -> new DetentManagedConnection(this, client, signOn));
    }

    @Override
    public @Nullable ManagedConnection matchManagedConnections(
            Set candidates, @Nullable Subject subject, @Nullable ConnectionRequestInfo request)
            throws ResourceException {
        SignOn signOn = SignOn.choose(this, subject, request);
        for (Object candidate : candidates) {
            if (candidate instanceof DetentManagedConnection connection
                    && connection.serves(this, signOn)
                    && connection.isUp()) {
                return connection;
            }
        }
        return null;
    }

    @Override
    public Set<ManagedConnection> getInvalidConnections(Set candidates) {
        Set<ManagedConnection> invalid = new HashSet<>();
        for (Object candidate : candidates) {
            if (candidate instanceof DetentManagedConnection connection && !connection.isUp()) {
                invalid.add(connection);
            }
        }
        return invalid;
    }

    @Override
    public @Nullable ResourceAdapter getResourceAdapter() {
        return adapter;
    }

    @Override
    public void setResourceAdapter(ResourceAdapter adapter) throws ResourceException {
        if (!(adapter instanceof DetentResourceAdapter ours)) {
            throw new ResourceException("A Detent connection factory needs the adapter of its own archive");
        }
        this.adapter = ours;
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter logWriter) {
        this.logWriter = logWriter;
    }

    /** Factories of two adapters may reach different engines, however alike their own properties are. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof DetentManagedConnectionFactory that
                        && super.equals(that)
                        && Objects.equals(adapter, that.adapter));
    }

    @Override
    @SuppressWarnings(
            "RedundantOverride") // The properties alone give it, so that it is the same before the adapter is set.
    public int hashCode() {
        return super.hashCode();
    }

    @Override
    protected @Nullable PropertyBean parent() {
        return adapter;
    }

    /** Takes the properties of beans that beat the factory's. */
    Client client(List<Values> stronger) throws ResourceException {
        DetentResourceAdapter own = adapter;
        if (own == null) {
            throw new jakarta.resource.spi.IllegalStateException("The connection factory has no resource adapter");
        }
        return own.client(Stream.concat(Stream.of(check()), stronger.stream()).toList());
    }
}
