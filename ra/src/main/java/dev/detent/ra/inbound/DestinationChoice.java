package dev.detent.ra.inbound;

import dev.detent.jms.destination.DetentDestination;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.jms.destination.DetentTopic;
import dev.detent.ra.property.Values;
import dev.detent.wire.Address;
import dev.detent.wire.Logbook;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.resource.spi.InvalidPropertyException;
import java.util.Objects;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which an activation specification points to its queue or topic.
 *
 * @param property the one that {@code lookup} came from
 * @param lookup a JNDI name, to try first
 * @param named what to use if there is no {@code lookup}, or nothing is bound to it
 * @param topic what {@code destinationType} says, if anything
 */
record DestinationChoice(
        String property,
        @Nullable String lookup,
        @Nullable Address named,
        @Nullable Boolean topic) {
    private static final Logbook LOG = Logbook.of(DestinationChoice.class);
    private static final String QUEUE_URI = "queue://";
    private static final String TOPIC_URI = "topic://";

    static DestinationChoice of(Values values) throws InvalidPropertyException {
        String type = values.text("destinationType");
        Boolean topic = type == null ? null : type.endsWith("Topic");
        String lookup = values.text("destinationLookup");
        String given = values.text("destination");
        boolean isUri = given != null && (given.startsWith(QUEUE_URI) || given.startsWith(TOPIC_URI));
        if (lookup != null) {
            // Liberty finds the administered object itself, in names that JNDI may not show, and passes on its URI.
            Address found = given != null && isUri ? address("destination", given, topic) : null;
            return new DestinationChoice("destinationLookup", lookup, found, topic);
        }
        if (given == null) {
            String name = values.text("destinationName");
            if (name == null) {
                throw EndpointSettings.wrong(
                        "destinationLookup", "or destination must say which queue or topic to listen to.");
            }
            return new DestinationChoice("destinationName", null, address("destinationName", name, topic), topic);
        }
        boolean looksBound = given.startsWith("java:") || given.startsWith("jms/");
        if (!isUri && values.flag("useJNDI", looksBound)) {
            return new DestinationChoice("destination", given, null, topic);
        }
        // JNDI would take what comes before a colon for a protocol.
        boolean mayBeBound = values.text("useJNDI") == null && !given.contains(":");
        return new DestinationChoice(
                "destination", mayBeBound ? given : null, address("destination", given, topic), topic);
    }

    /** The naming exception means that the name is not bound, which may yet change. */
    Address resolve() throws NamingException, InvalidPropertyException {
        try {
            return lookup == null ? Objects.requireNonNull(named) : checked(Jndi.lookUp(lookup));
        } catch (NamingException unbound) {
            if (named == null) {
                throw unbound;
            }
            return instead(named);
        }
    }

    /** A misspelt JNDI name, or the ID that Liberty passes, would make a bean listen to a new queue that stays empty. */
    private Address instead(Address own) {
        if (property.equals("destination")) {
            LOG.write(
                    "DET6108W",
                    "JNDI has no destination " + lookup + ", so a bean listens to the " + own
                            + ". If that is meant, set useJNDI=false. If not, give the JNDI name as destinationLookup");
        }
        return own;
    }

    private Address checked(Object bound) throws InvalidPropertyException {
        if (!(bound instanceof Destination destination)) {
            if (named != null) {
                return instead(named);
            }
            throw EndpointSettings.wrong(
                    property,
                    "is " + lookup + ", where JNDI has a " + bound.getClass().getName() + " and not a queue or topic.");
        }
        try {
            Address address = DetentDestination.addressToShare(destination);
            if (topic != null && topic != address.isTopic()) {
                throw EndpointSettings.wrong(
                        "destinationType", "does not fit " + lookup + ", which is the " + address + ".");
            }
            return address;
        } catch (JMSException e) {
            throw EndpointSettings.wrong(property, "is " + lookup + ", which is of no use. " + e.getMessage());
        }
    }

    private static Address address(String property, String name, @Nullable Boolean topic)
            throws InvalidPropertyException {
        try {
            Address address = (topic == null ? name.startsWith(TOPIC_URI) : topic)
                    ? DetentDestination.addressToShare(DetentDestination.named(name, DetentTopic::new))
                    : DetentDestination.named(name, DetentQueue::new).address();
            if (address.namesEngine()) {
                throw EndpointSettings.wrong(
                        property,
                        "names the engine " + address.engine()
                                + ", but a bean listens on the engine of its url. Write queue:///" + address.name());
            }
            return address;
        } catch (JMSException e) {
            throw EndpointSettings.wrong(property, "is wrong. " + e.getMessage());
        }
    }
}
