package dev.detent.jms;

import dev.detent.jms.error.Failures;
import jakarta.jms.JMSException;

/** The kinds of destination for which a connection or session was made. */
enum Domain {
    BOTH,
    QUEUES,
    TOPICS;

    void checkQueues(String method) throws JMSException {
        if (this == TOPICS) {
            throw Failures.illegalState(method + " cannot be called on an object made for topics");
        }
    }

    void checkTopics(String method) throws JMSException {
        if (this == QUEUES) {
            throw Failures.illegalState(method + " cannot be called on an object made for queues");
        }
    }
}
