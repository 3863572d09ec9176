package dev.detent.ra.outbound;

/** Servers tell connection definitions apart by their class. This one is {@code TopicConnectionFactory}'s. */
public class DetentManagedTopicConnectionFactory extends DetentManagedConnectionFactory {
    private static final long serialVersionUID = 1L;
}
