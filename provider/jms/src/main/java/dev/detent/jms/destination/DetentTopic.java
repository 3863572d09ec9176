package dev.detent.jms.destination;

import dev.detent.wire.Address;
import jakarta.jms.Topic;
import javax.naming.Reference;
import javax.naming.Referenceable;

/** A topic, by name. The name is checked when the topic is used. */
public final class DetentTopic extends DetentDestination implements Topic, Referenceable {
    private static final long serialVersionUID = 1L;

    /**
     * Takes a plain name, or {@code topic://NAME}.
     *
     * @throws IllegalArgumentException for a URI that asks for more than a topic of that name
     */
    public DetentTopic(String name) {
        this(DestinationUri.topic(name));
    }

    DetentTopic(Address address) {
        super(address);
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
