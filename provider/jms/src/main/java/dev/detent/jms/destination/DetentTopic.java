package dev.detent.jms.destination;

import dev.detent.wire.Address;
import jakarta.jms.Topic;

/** A topic, by name. The name is checked when the topic is used. */
public final class DetentTopic extends DetentDestination implements Topic {
    private static final long serialVersionUID = 1L;

    public DetentTopic(String name) {
        super(Address.topic(name));
    }

    @Override
    public String getTopicName() {
        return address().name();
    }
}
