package dev.detent.jms.destination;

import dev.detent.wire.Address;
import dev.detent.wire.Start;
import jakarta.jms.Topic;
import javax.naming.Reference;
import javax.naming.Referenceable;
import org.jspecify.annotations.Nullable;

/** A topic, by name. The name is checked when the topic is used. */
public final class DetentTopic extends DetentDestination implements Topic, Referenceable {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable Start from;

    /**
     * Takes a plain name, or {@code topic://NAME}. Either may end in {@code ?from=START}, for consumers that catch up.
     *
     * @throws IllegalArgumentException for a bad start, or a URI that asks for more than a topic of that name
     */
    public DetentTopic(String name) {
        this(DestinationUri.topic(name));
    }

    private DetentTopic(DestinationUri.Parts parts) {
        this(Address.topic(parts.path()), parts.from());
    }

    DetentTopic(Address address, @Nullable Start from) {
        super(address);
        this.from = from;
    }

    @Override
    public @Nullable Start from() {
        return from;
    }

    @Override
    public Reference getReference() {
        return reference();
    }

    @Override
    public String getTopicName() {
        return address().name();
    }
}
