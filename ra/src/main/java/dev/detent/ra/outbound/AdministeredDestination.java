package dev.detent.ra.outbound;

import dev.detent.jms.destination.Addressed;
import dev.detent.jms.destination.DetentDestination;
import dev.detent.jms.error.Failures;
import dev.detent.ra.property.DestinationProperties;
import dev.detent.ra.property.Values;
import dev.detent.wire.Address;
import dev.detent.wire.Start;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.resource.spi.InvalidPropertyException;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A queue or topic that a server makes from properties. It equals the client's own of that name. */
public abstract class AdministeredDestination extends DestinationProperties implements Destination, Addressed {
    private static final long serialVersionUID = 1L;

    private transient volatile @Nullable DetentDestination resolved;

    AdministeredDestination() {}

    abstract Function<String, DetentDestination> kind();

    /** What stands before the name in a URI. */
    abstract String scheme();

    @Override
    public final @Nullable Address address() {
        DetentDestination destination = resolveIfValid();
        return destination == null ? null : destination.address();
    }

    @Override
    public final @Nullable Start from() {
        DetentDestination destination = resolveIfValid();
        return destination == null ? null : destination.from();
    }

    private @Nullable DetentDestination resolveIfValid() {
        try {
            return resolve();
        } catch (JMSException reportedByTheNamesGetter) {
            return null;
        }
    }

    /** No contract checks a destination before its first use, so only its setters can fail a deployment. */
    @Override
    protected final void write(String name, @Nullable String value) {
        super.write(name, value);
        resolved = null;
        try {
            check();
        } catch (InvalidPropertyException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    final DetentDestination resolve() throws JMSException {
        DetentDestination destination = resolved;
        if (destination == null) {
            destination = DetentDestination.named(configuredName(), kind());
            resolved = destination;
        }
        return destination;
    }

    private String configuredName() throws InvalidDestinationException {
        try {
            Values values = check();
            String defined = values.text("destinationName");
            String name = defined == null ? values.text("name") : defined;
            if (name == null) {
                throw new InvalidDestinationException("The destination needs the property name");
            }
            values.logIgnored();
            return name;
        } catch (InvalidPropertyException e) {
            throw Failures.caused(new InvalidDestinationException(e.getMessage()), e);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        Address address = address();
        return address == null
                ? super.equals(other)
                : other instanceof Addressed that && address.equals(that.address());
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(address());
    }

    /** Liberty gives this to an activation specification as its destination. */
    @Override
    public String toString() {
        DetentDestination destination = resolveIfValid();
        if (destination == null) {
            return super.toString();
        }
        return (destination.address().namesEngine() ? "" : scheme()) + destination.fullName();
    }
}
