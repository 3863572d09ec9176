package dev.detent.ra.outbound;

import dev.detent.jms.destination.DetentDestination;
import dev.detent.jms.destination.DetentQueue;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import java.util.function.Function;

/** The administered object for {@code jakarta.jms.Queue}. */
public class AdministeredQueue extends AdministeredDestination implements Queue {
    private static final long serialVersionUID = 1L;

    @Override
    public String getQueueName() throws JMSException {
        return resolve().fullName();
    }

    @Override
    Function<String, DetentDestination> kind() {
        return DetentQueue::new;
    }

    @Override
    String scheme() {
        return "queue:///";
    }
}
