package dev.detent.ra.engine;

import dev.detent.ra.property.Values;
import jakarta.resource.ResourceException;

/** A connection factory of this adapter, as an activation specification's {@code connectionFactoryLookup} finds it. */
public interface ClientSource {
    /** What the specification sets itself, such as a login, beats what the factory does. */
    Client client(Values specification) throws ResourceException;
}
