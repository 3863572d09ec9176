package dev.detent.ra.engine;

import jakarta.resource.ResourceException;

/** A connection factory of this adapter, as an activation specification's {@code connectionFactoryLookup} finds it. */
public interface ClientSource {
    Client client() throws ResourceException;
}
