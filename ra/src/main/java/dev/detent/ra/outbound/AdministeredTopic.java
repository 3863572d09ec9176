package dev.detent.ra.outbound;

import dev.detent.jms.destination.DetentDestination;
import dev.detent.jms.destination.DetentTopic;
import jakarta.jms.JMSException;
import jakarta.jms.Topic;
import java.util.function.Function;

/** The administered object for {@code jakarta.jms.Topic}. */
public class AdministeredTopic extends AdministeredDestination implements Topic {
    private static final long serialVersionUID = 1L;

    @Override
    public String getTopicName() throws JMSException {
        return resolve().address().name();
    }

    @Override
    Function<String, DetentDestination> kind() {
        return DetentTopic::new;
    }

    @Override
    String scheme() {
        return "topic://";
    }
}
