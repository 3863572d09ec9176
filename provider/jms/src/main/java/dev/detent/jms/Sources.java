package dev.detent.jms;

import dev.detent.jms.destination.DetentDestination;
import dev.detent.jms.error.Failures;
import dev.detent.wire.Address;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Topic;
import org.jspecify.annotations.Nullable;

/** Turns the arguments with which a consumer is made into what it reads. The engine applies the rules of naming. */
final class Sources {
    private Sources() {}

    static Source plain(Destination destination, @Nullable String selector, boolean noLocal) throws JMSException {
        Address address = DetentDestination.addressOf(destination);
        return Source.of(address, selector(selector), noLocal && address.isTopic())
                .startingFrom(DetentDestination.startOf(destination));
    }

    static Source durable(Topic topic, String name, @Nullable String selector, boolean noLocal) throws JMSException {
        return new Source(
                DetentDestination.addressToShare(topic), selector(selector), noLocal, name(name), true, false);
    }

    static Source shared(Topic topic, String name, @Nullable String selector, boolean durable) throws JMSException {
        return new Source(
                DetentDestination.addressToShare(topic), selector(selector), false, name(name), durable, true);
    }

    static @Nullable String selector(@Nullable String given) {
        return given == null || given.isBlank() ? null : given;
    }

    static String name(@Nullable String given) throws JMSException {
        if (given == null) {
            throw Failures.refused(Refusal.Code.INVALID_DESTINATION, "The name may not be null");
        }
        return given;
    }
}
