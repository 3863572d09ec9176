package dev.detent.jms.destination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.wire.Address;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class DetentDestinationTest {
    private static final Address TEMPORARY_QUEUE = new Address(Address.Kind.TEMPORARY_QUEUE, "q");
    private static final Address TEMPORARY_TOPIC = new Address(Address.Kind.TEMPORARY_TOPIC, "t");

    private record Foreign(String getQueueName, String getTopicName) implements Queue, Topic {}

    @Test
    void equalityIsByKindAndName() {
        assertThat(new DetentQueue("a"))
                .isEqualTo(new DetentQueue("a"))
                .hasSameHashCodeAs(new DetentQueue("a"))
                .isNotEqualTo(new DetentQueue("b"))
                .isNotEqualTo(new DetentTopic("a"));
    }

    @ParameterizedTest
    @EnumSource
    void everyKindSurvivesSerialisation(Address.Kind kind) throws Exception {
        Address address = new Address(kind, "a");
        DetentDestination original = DetentDestination.of(address, deleted -> {});
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(original);
        }
        Destination copy =
                (Destination) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

        assertThat(copy).hasSameClassAs(original).isEqualTo(original);
        assertThat(DetentDestination.addressOf(copy)).isEqualTo(address);
        assertThat(address.isTopic() ? ((Topic) copy).getTopicName() : ((Queue) copy).getQueueName())
                .isEqualTo("a");
    }

    @Test
    void foreignDestinationsMapByName() throws Exception {
        assertThat(DetentDestination.addressOf(new Foreign("q", null))).isEqualTo(Address.queue("q"));
        assertThat(DetentDestination.addressOf(new Foreign(null, "t"))).isEqualTo(Address.topic("t"));
    }

    static Stream<Destination> invalid() {
        return Stream.of(
                null,
                new DetentQueue(""),
                new DetentTopic("a\nb"),
                new DetentQueue("x".repeat(1025)),
                new Foreign("", null),
                new Foreign(null, null),
                new Destination() {});
    }

    @ParameterizedTest
    @MethodSource
    void invalid(Destination destination) {
        assertThatThrownBy(() -> DetentDestination.addressOf(destination))
                .isInstanceOf(InvalidDestinationException.class);
    }

    @Test
    void temporariesCallTheirDeleter() throws Exception {
        List<Address> deleted = new ArrayList<>();
        ((TemporaryQueue) DetentDestination.of(TEMPORARY_QUEUE, deleted::add)).delete();
        ((TemporaryTopic) DetentDestination.of(TEMPORARY_TOPIC, deleted::add)).delete();
        assertThat(deleted).containsExactly(TEMPORARY_QUEUE, TEMPORARY_TOPIC);
    }

    @Test
    void aTemporaryWithoutADeleterCannotBeDeleted() {
        assertThatThrownBy(((TemporaryQueue) DetentDestination.of(TEMPORARY_QUEUE))::delete)
                .isInstanceOf(JMSException.class)
                .hasMessage("Only the connection that created temporary queue q may delete it");
    }
}
