package dev.detent.ra.outbound;

/** Servers tell connection definitions apart by their class. This one is {@code QueueConnectionFactory}'s. */
public class DetentManagedQueueConnectionFactory extends DetentManagedConnectionFactory {
    private static final long serialVersionUID = 1L;
}
