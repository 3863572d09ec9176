package dev.detent.it.compare;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What a program did and saw. One that follows a reference fails at its first different line. */
final class Transcript {
    private static final String ARRIVAL = "  a message came";
    private static final String END = "the end";

    static final class Disagreement extends AssertionError {
        private static final long serialVersionUID = 1L;

        Disagreement(String message) {
            super(message);
        }
    }

    private final List<String> lines = new ArrayList<>();
    private final Transcript reference;
    private final Duration patience;

    Transcript() {
        this(null, Duration.ZERO);
    }

    Transcript(Transcript reference, Duration patience) {
        this.reference = reference;
        this.patience = patience;
    }

    void note(String line) {
        if (reference != null && !Objects.equals(line, expected())) {
            List<String> steps =
                    lines.stream().filter(step -> !step.startsWith("  ")).toList();
            throw new Disagreement("Expected: %s%nbut saw:  %s%nafter:%n%s"
                    .formatted(expected(), line, String.join(System.lineSeparator(), steps)));
        }
        lines.add(line);
    }

    /** The specification does not say how soon a message comes, so this waits where the reference got one. */
    Message receive(MessageConsumer consumer) throws JMSException {
        boolean isDue = reference != null && expected().equals(ARRIVAL);
        Message message = isDue ? consumer.receive(patience.toMillis()) : consumer.receiveNoWait();
        note(message == null ? "  no message came" : ARRIVAL);
        return message;
    }

    void end() {
        note(END);
    }

    List<String> lines() {
        return List.copyOf(lines);
    }

    private String expected() {
        return reference.lines.get(lines.size());
    }
}
