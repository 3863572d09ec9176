package dev.detent.jms.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotReadableException;
import jakarta.jms.MessageNotWriteableException;
import jakarta.jms.StreamMessage;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DetentStreamMessageTest {
    private final Post post = new Post();
    private final StreamMessage message = post.messages.createStream();

    @ParameterizedTest
    @CsvSource({"0,0", "1,1", "2,2 -1", "3,2 1", "4,2 2 -1"})
    void readBytesReportsTheEndOfEachField(int length, String counts) throws Exception {
        message.writeBytes(new byte[length]);
        message.writeBytes(new byte[length]);
        StreamMessage received = post.deliver(message);
        for (String count : (counts + " " + counts).split(" ", -1)) {
            assertThat(received.readBytes(new byte[2])).isEqualTo(Integer.parseInt(count));
        }
        assertThatThrownBy(() -> received.readBytes(new byte[2])).isInstanceOf(MessageEOFException.class);
    }

    @Test
    void aPartlyReadFieldMustBeFinished() throws Exception {
        message.writeBytes(new byte[] {0, 1, 2, 3, 4, 5}, 1, 4);
        message.writeInt(7);
        message.reset();
        byte[] buffer = new byte[2];
        message.readBytes(buffer);
        assertThatThrownBy(message::readInt).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(message::readObject).isInstanceOf(MessageFormatException.class);
        message.readBytes(buffer);
        assertThat(buffer).containsExactly(3, 4);
        assertThat(message.readInt()).isEqualTo(7);
    }

    @Test
    void resetAbandonsAPartlyReadField() throws Exception {
        message.writeBytes(new byte[] {1, 2});
        message.reset();
        message.readBytes(new byte[1]);
        message.reset();
        assertThat(message.readObject()).isEqualTo(new byte[] {1, 2});
    }

    @Test
    void isWriteOnlyUntilResetAndReadOnlyUntilCleared() throws Exception {
        message.writeBytes(new byte[2]);
        assertThatThrownBy(message::readObject).isInstanceOf(MessageNotReadableException.class);
        message.reset();
        assertThatThrownBy(() -> message.writeInt(2)).isInstanceOf(MessageNotWriteableException.class);
        message.readBytes(new byte[1]);
        message.clearBody();
        assertThatThrownBy(() -> message.readBytes(new byte[1])).isInstanceOf(MessageNotReadableException.class);
    }

    @Test
    void refusesOtherTypesAndGetBody() throws Exception {
        assertThatThrownBy(() -> message.writeObject(List.of())).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> message.getBody(Object.class)).isInstanceOf(MessageFormatException.class);
        assertThat(message.isBodyAssignableTo(Object.class)).isFalse();
    }
}
