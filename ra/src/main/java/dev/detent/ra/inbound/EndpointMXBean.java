package dev.detent.ra.inbound;

import org.jspecify.annotations.Nullable;

/** Shows and controls delivery to one message-driven bean, as {@code dev.detent:type=Endpoint,bean=...,name=...}. */
public interface EndpointMXBean {
    enum State {
        /** It is waiting for its engine, its destination or a name in JNDI. */
        CONNECTING,
        ACTIVE,
        /** It takes no more messages, and has deliveries to finish. */
        PAUSING,
        /** It holds no messages. */
        PAUSED
    }

    State getState();

    String getDestination();

    /** Null unless it is paused. */
    @Nullable
    String getPauseReason();

    /** What keeps messages from the bean other than a pause, or null. */
    @Nullable
    String getProblem();

    /** Null until a delivery has failed. */
    @Nullable
    String getLastFailure();

    int getMaxConcurrency();

    /** How many of the server's threads it is using. */
    int getThreads();

    long getDelivered();

    long getFailed();

    long getSequentialFailures();

    /** Returns when running deliveries have ended, or after {@code stopTimeout}. */
    void pause();

    void resume();

    /** Resumes, and takes the messages that have failed so far to be at fault, so that they can be dead-lettered. */
    void resumeAndBlameMessages();
}
