package dev.detent.jms.destination;

import dev.detent.wire.Address;
import dev.detent.wire.Start;
import org.jspecify.annotations.Nullable;

/** A destination of this provider, whatever its class. It equals any other with its address, and has that hash code. */
public interface Addressed {
    /** Null while an administered object has no valid name. */
    @Nullable
    Address address();

    /** Where a consumer starts in what the topic retains, or null to start with the next publication. */
    default @Nullable Start from() {
        return null;
    }
}
