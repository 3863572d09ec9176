package dev.detent.jms.message;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.jms.destination.DetentDestination;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.jms.destination.DetentTopic;
import dev.detent.wire.Address;
import dev.detent.wire.message.UserStamp;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotWriteableException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TextMessage;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;

/** Headers, and the rules that all kinds of body share. */
class MessagesTest {
    private final Post post = new Post();
    private final DetentMessage plain = post.messages.createMessage();

    interface Writer<T> {
        void write(T message, int value) throws JMSException;
    }

    /** {@code body} is what getBody gives once 1 has been written. */
    record Kind<T extends Message>(Class<T> type, Callable<T> factory, Writer<T> writer, Object body) {
        T filled() throws Exception {
            T message = factory.call();
            writer.write(message, 1);
            return message;
        }
    }

    static Stream<Kind<?>> kinds() {
        Messages messages = new Post().messages;
        return Stream.of(
                new Kind<>(TextMessage.class, () -> messages.createText(null), (m, v) -> m.setText("t" + v), "t1"),
                new Kind<>(BytesMessage.class, messages::createBytes, BytesMessage::writeInt, new byte[] {0, 0, 0, 1}),
                new Kind<>(MapMessage.class, messages::createMap, (m, v) -> m.setInt("k", v), Map.of("k", 1)),
                new Kind<>(ObjectMessage.class, () -> messages.createObject(null), ObjectMessage::setObject, 1),
                new Kind<>(StreamMessage.class, messages::createStream, StreamMessage::writeInt, null));
    }

    static Stream<Kind<?>> kindsWithGetBody() {
        return kinds().filter(kind -> kind.body() != null);
    }

    @Test
    void aSendSetsTheHeadersThatTheReceiverSees() throws Exception {
        Message foreign = Post.foreign(Message.class, post.messages.createMessage());
        for (Message sent : List.of(plain, foreign)) {
            sent.setJMSType("order");
            sent.setJMSReplyTo(new DetentTopic("replies"));
            sent.setJMSCorrelationID("c");
            sent.setJMSMessageID("ignored");
            for (Message message : List.of(post.deliver(sent), sent)) {
                assertThat(message.getJMSMessageID()).isEqualTo("ID:0000000000000001000000000000000200000000000000ff");
                assertThat(message.getJMSDestination()).isEqualTo(Post.QUEUE);
                assertThat(message.getJMSDeliveryMode()).isEqualTo(DeliveryMode.NON_PERSISTENT);
                assertThat(message.getJMSPriority()).isEqualTo(7);
                assertThat(message.getJMSTimestamp()).isEqualTo(1000);
                assertThat(message.getJMSDeliveryTime()).isEqualTo(1000);
                assertThat(message.getJMSExpiration()).isEqualTo(1500);
                assertThat(message.getJMSType()).isEqualTo("order");
                assertThat(message.getJMSReplyTo()).isEqualTo(new DetentTopic("replies"));
                assertThat(message.getJMSCorrelationID()).isEqualTo("c");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"0,0", "9223372036854775807,9223372036854775807"})
    void expirationNeverOverflows(long timeToLive, long expiration) throws Exception {
        Message received = post.receive(post.messages.encode(
                plain,
                Post.QUEUE,
                Post.QUEUE.address(),
                Post.ID,
                new SendOptions(DeliveryMode.PERSISTENT, 4, timeToLive, 0),
                1000,
                UserStamp.NONE));
        assertThat(received.getJMSExpiration()).isEqualTo(expiration);
        assertThat(received.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
    }

    @Test
    void aRefusedSendSetsNoHeader() {
        plain.setJMSReplyTo(new DetentQueue(""));
        assertThatThrownBy(() -> post.send(plain)).isInstanceOf(InvalidDestinationException.class);
        assertThat(plain.getJMSMessageID()).isNull();
        assertThatThrownBy(() -> post.send(null)).isInstanceOf(MessageFormatException.class);
    }

    @Test
    void correlationTextIsKeptWhole() throws Exception {
        String text = "é".repeat(70_000);
        plain.setJMSCorrelationID(text);
        Message received = post.deliver(plain);
        assertThat(received.getJMSCorrelationID()).isEqualTo(text);
        assertThat(received.getJMSCorrelationIDAsBytes()).isEqualTo(text.getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 24, 70_000})
    void correlationBytesSurviveBeingCopiedAsText(int length) throws Exception {
        byte[] bytes = new byte[length];
        bytes[0] = (byte) 0xab;
        byte[] reused = bytes.clone();
        plain.setJMSCorrelationIDAsBytes(reused);
        reused[0] = 0;
        Message request = post.deliver(plain);
        assertThat(request.getJMSCorrelationIDAsBytes()).isEqualTo(bytes);
        assertThat(request.getJMSCorrelationID()).isEqualTo("ID:ab" + "00".repeat(length - 1));

        plain.setJMSCorrelationID(request.getJMSCorrelationID());
        assertThat(post.deliver(plain).getJMSCorrelationIDAsBytes()).isEqualTo(bytes);
    }

    @Test
    void onlyAReceivedMessageReachesItsSession() throws Exception {
        Address temporary = new Address(Address.Kind.TEMPORARY_QUEUE, "t");
        plain.setJMSReplyTo(DetentDestination.of(temporary));
        Message received = post.deliver(plain);
        plain.acknowledge();
        received.acknowledge();
        ((TemporaryQueue) received.getJMSReplyTo()).delete();

        assertThat(post.acknowledgements).isEqualTo(1);
        assertThat(post.deleted).containsExactly(temporary);
    }

    @ParameterizedTest
    @NullAndEmptySource
    @ValueSource(strings = "größe \0 😀")
    void textArrivesUnchanged(String text) throws Exception {
        assertThat(post.deliver(post.messages.createText(text)).getText()).isEqualTo(text);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    <T extends Message> void aForeignMessageEncodesLikeOurs(Kind<T> kind) throws Exception {
        T ours = kind.filled();
        ours.setLongProperty("p", 5);
        byte[] expected = post.send(ours);
        assertThat(post.send(Post.foreign(kind.type(), ours))).isEqualTo(expected);
        assertThat(post.send(Post.foreign(kind.type(), kind.type().cast(post.receive(expected)))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    <T extends Message> void changesAfterASendLeaveTheSentBytesAlone(Kind<T> kind) throws Exception {
        T message = kind.filled();
        byte[] sent = post.send(message);
        kind.writer().write(message, 2);
        assertThat(post.send(message)).isNotEqualTo(sent);
        assertThat(sent).isEqualTo(post.send(kind.filled()));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    <T extends Message> void aReceivedBodyIsReadOnlyUntilCleared(Kind<T> kind) throws Exception {
        byte[] sent = post.send(kind.filled());
        T received = kind.type().cast(post.receive(sent));
        received.clearProperties();
        received.isBodyAssignableTo(Object.class);
        assertThatThrownBy(() -> kind.writer().write(received, 2)).isInstanceOf(MessageNotWriteableException.class);
        assertThat(post.send(received)).isEqualTo(sent).isNotSameAs(sent);

        received.clearBody();
        assertThat(post.bodyOf(received)).isEmpty();
        kind.writer().write(received, 2);
        T expected = kind.factory().call();
        kind.writer().write(expected, 2);
        assertThat(post.send(received)).isEqualTo(post.send(expected));
        assertThat(sent).isEqualTo(post.send(kind.filled()));
    }

    @ParameterizedTest
    @MethodSource("kindsWithGetBody")
    void getBodyChecksTheType(Kind<?> kind) throws Exception {
        for (Message message : List.of(kind.filled(), post.deliver(kind.filled()))) {
            assertThat(message.getBody(Object.class)).isEqualTo(kind.body());
            assertThat(message.isBodyAssignableTo(Object.class)).isTrue();
            assertThat(message.isBodyAssignableTo(Boolean.class)).isFalse();
            assertThatThrownBy(() -> message.getBody(Boolean.class)).isInstanceOf(MessageFormatException.class);
        }
    }

    @ParameterizedTest
    @MethodSource("kindsWithGetBody")
    void noBodyFitsAnyType(Kind<?> kind) throws Exception {
        for (Message message : List.of(
                plain, kind.factory().call(), post.deliver(kind.factory().call()))) {
            assertThat(message.getBody(Boolean.class)).isNull();
            assertThat(message.isBodyAssignableTo(Boolean.class)).isTrue();
        }
    }

    @Test
    void aMapAndBytesFitOnlyTheTypesThatTheSpecificationNames() throws Exception {
        MapMessage map = post.messages.createMap();
        map.setInt("size", 1);
        BytesMessage bytes = post.messages.createBytes();
        bytes.writeInt(1);

        assertThat(map.isBodyAssignableTo(Map.class)).isTrue();
        assertThat(bytes.isBodyAssignableTo(byte[].class)).isTrue();
        for (Message message : List.of(map, bytes)) {
            assertThat(message.isBodyAssignableTo(Serializable.class)).isFalse();
            assertThatThrownBy(() -> message.getBody(Serializable.class)).isInstanceOf(MessageFormatException.class);
        }
    }

    @Test
    void aDamagedBodyFailsOnlyWhenRead() throws Exception {
        byte[] damaged = {99, 1};
        TextMessage text = post.deliverWithBody(post.messages.createText(null), damaged);
        MapMessage map = post.deliverWithBody(post.messages.createMap(), damaged);
        StreamMessage stream = post.deliverWithBody(post.messages.createStream(), damaged);
        ObjectMessage object = post.deliverWithBody(post.messages.createObject(null), damaged);

        assertThatThrownBy(text::getText).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(map::getMapNames).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(stream::readObject).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(object::getObject).isInstanceOf(MessageFormatException.class);
        for (Message message : List.of(text, map, stream, object)) {
            assertThat(message.isBodyAssignableTo(Object.class)).isFalse();
            assertThat(post.bodyOf(message)).isEqualTo(damaged);
        }
    }

    @Test
    void toStringShowsNoContent() throws Exception {
        TextMessage message = post.messages.createText("secret");
        message.setStringProperty("p", "secret");
        assertThat(post.deliver(message).toString())
                .contains(Post.ID.toString(), "orders")
                .doesNotContain("secret");
    }
}
