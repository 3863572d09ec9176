package dev.detent.jms.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.wire.message.EncodedMessage;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotWriteableException;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;

class MessagePropertiesTest {
    private final Post post = new Post();
    private final DetentMessage message = post.messages.createMessage();

    @ParameterizedTest
    @NullAndEmptySource
    @ValueSource(
            strings = {
                "1a", "a-b", "a.b", "a b", "NULL", "TRUE", "FALSE", "NOT", "AND", "OR", "BETWEEN", "LIKE", "IN", "IS",
                "ESCAPE"
            })
    void refusesNamesThatAreNotIdentifiers(String name) {
        assertThatIllegalArgumentException().isThrownBy(() -> message.setIntProperty(name, 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "_1", "$x", "größe", "𐐀", "nullable", "JMSXGroupID", "JMS_vendor"})
    void carriesIdentifiers(String name) throws Exception {
        message.setIntProperty(name, 1);
        assertThat(post.deliver(message).getIntProperty(name)).isEqualTo(1);
    }

    @Test
    void refusesOtherTypes() {
        for (Object value : List.of('c', new byte[1], BigDecimal.ONE)) {
            assertThatThrownBy(() -> message.setObjectProperty("p", value)).isInstanceOf(MessageFormatException.class);
        }
        assertThat(message.propertyExists("p")).isFalse();
    }

    @Test
    void anAbsentPropertyReadsAsNull() throws Exception {
        for (DetentMessage each : List.of(message, post.deliver(message))) {
            assertThat(each.getStringProperty("p")).isNull();
            assertThat(each.getObjectProperty(null)).isNull();
            assertThat(each.propertyExists("p")).isFalse();
        }
    }

    @Test
    void receivedPropertiesAreReadOnlyUntilCleared() throws Exception {
        message.setIntProperty("old", 1);
        DetentMessage received = post.deliver(message);
        received.clearBody();
        assertThatThrownBy(() -> received.setIntProperty("p", 1)).isInstanceOf(MessageNotWriteableException.class);
        assertThat(received.getIntProperty("old")).isEqualTo(1);

        received.clearProperties();
        assertThat(Collections.list(received.getPropertyNames())).isEmpty();
        received.setIntProperty("p", 2);
        assertThat(new EncodedMessage(post.send(received)).properties()).containsOnlyKeys("p");
    }

    @Test
    void readsManyProperties() throws Exception {
        for (int i = 0; i < 100; i++) {
            message.setIntProperty("p" + i, i);
        }
        DetentMessage received = post.deliver(message);
        for (int i = 0; i < 100; i++) {
            assertThat(received.getIntProperty("p" + i)).isEqualTo(i);
        }
    }

    @ParameterizedTest
    @CsvSource({"1,false", "2,true"})
    void theDeliveryCountBelongsToOneDelivery(int count, boolean redelivered) throws Exception {
        message.setIntProperty("JMSXDeliveryCount", 99);
        message.setIntProperty("p", 1);
        byte[] sent = post.send(message);
        DetentMessage received = post.messages.decode(sent, count, post);

        assertThat(received.getJMSRedelivered()).isEqualTo(redelivered);
        assertThat(received.getIntProperty("JMSXDeliveryCount")).isEqualTo(count);
        assertThat(Collections.list(received.getPropertyNames())).containsExactly("p", "JMSXDeliveryCount");
        assertThat(new EncodedMessage(sent).properties()).containsOnlyKeys("p");
        assertThat(new EncodedMessage(post.send(received)).properties()).containsOnlyKeys("p");
    }
}
