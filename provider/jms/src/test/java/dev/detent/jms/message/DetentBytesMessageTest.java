package dev.detent.jms.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.BytesMessage;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotReadableException;
import jakarta.jms.MessageNotWriteableException;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DetentBytesMessageTest {
    private final Post post = new Post();
    private final BytesMessage message = post.messages.createBytes();

    @Test
    void laysOutValuesLikeDataOutput() throws Exception {
        for (Object value : List.of(true, (byte) -1, (short) -2, '€', 3, 4L, 1f, 2.0, "a\0", new byte[] {-1, -1, -2})) {
            message.writeObject(value);
        }
        assertThat(HexFormat.of().formatHex(post.bodyOf(message)))
                .isEqualTo("01 ff fffe 20ac 00000003 0000000000000004 3f800000 4000000000000000 000361c080 fffffe"
                        .replace(" ", ""));

        BytesMessage received = post.deliver(message);
        assertThat(received.readBoolean()).isTrue();
        assertThat(received.readByte()).isEqualTo((byte) -1);
        assertThat(received.readShort()).isEqualTo((short) -2);
        assertThat(received.readChar()).isEqualTo('€');
        assertThat(received.readInt()).isEqualTo(3);
        assertThat(received.readLong()).isEqualTo(4);
        assertThat(received.readFloat()).isEqualTo(1);
        assertThat(received.readDouble()).isEqualTo(2);
        assertThat(received.readUTF()).isEqualTo("a\0");
        assertThat(received.readUnsignedByte()).isEqualTo(255);
        assertThat(received.readUnsignedShort()).isEqualTo(65534);
        assertThat(received.getBodyLength()).isEqualTo(38);
        assertThatThrownBy(received::readByte).isInstanceOf(MessageEOFException.class);
    }

    @Test
    void isWriteOnlyUntilResetAndReadOnlyUntilCleared() throws Exception {
        message.writeInt(1);
        assertThatThrownBy(message::readInt).isInstanceOf(MessageNotReadableException.class);
        assertThatThrownBy(message::getBodyLength).isInstanceOf(MessageNotReadableException.class);
        message.reset();
        assertThatThrownBy(() -> message.writeInt(2)).isInstanceOf(MessageNotWriteableException.class);
        assertThat(message.readInt()).isEqualTo(1);
        message.clearBody();
        assertThatThrownBy(message::readInt).isInstanceOf(MessageNotReadableException.class);
        message.reset();
        assertThat(message.getBodyLength()).isZero();
    }

    @Test
    void aFailedReadConsumesNothing() throws Exception {
        BytesMessage cut = post.deliverWithBody(message, new byte[] {0, 5, 'a'});
        assertThatThrownBy(cut::readInt).isInstanceOf(MessageEOFException.class);
        assertThatThrownBy(cut::readUTF).isInstanceOf(MessageEOFException.class);
        assertThat(cut.readShort()).isEqualTo((short) 5);

        BytesMessage notText = post.deliverWithBody(message, new byte[] {0, 1, -1});
        assertThatThrownBy(notText::readUTF).isInstanceOf(MessageFormatException.class);
        assertThat(notText.readShort()).isEqualTo((short) 1);
    }

    @Test
    void aFailedWriteAddsNothing() throws Exception {
        assertThatNullPointerException().isThrownBy(() -> message.writeObject(null));
        assertThatThrownBy(() -> message.writeObject(List.of())).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> message.writeUTF("x".repeat(65_536))).isInstanceOf(MessageFormatException.class);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> message.writeBytes(new byte[2], 1, 2));
        assertThat(post.bodyOf(message)).isEmpty();
    }

    @Test
    void readsInPieces() throws Exception {
        message.writeBytes(new byte[] {0, 1, 2, 3, 4}, 1, 3);
        BytesMessage received = post.deliver(message);
        byte[] buffer = new byte[2];
        assertThatIndexOutOfBoundsException().isThrownBy(() -> received.readBytes(buffer, 3));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> received.readBytes(buffer, -1));
        assertThat(received.readBytes(buffer)).isEqualTo(2);
        assertThat(received.readBytes(buffer)).isEqualTo(1);
        assertThat(buffer).containsExactly(3, 2);
        assertThat(received.readBytes(buffer)).isEqualTo(-1);
    }

    @Test
    void getBodyResetsButSendingDoesNot() throws Exception {
        BytesMessage received = post.deliverWithBody(message, new byte[] {1, 2});
        received.readByte();
        assertThat(post.bodyOf(received)).containsExactly(1, 2);
        assertThat(received.readByte()).isEqualTo((byte) 2);
        received.getBody(byte[].class)[0] = 9;
        assertThat(received.readByte()).isEqualTo((byte) 1);
    }

    @Test
    void copiesALongForeignBody() throws Exception {
        byte[] body = new byte[10_000];
        new Random(1).nextBytes(body);
        message.writeBytes(body);
        assertThat(post.bodyOf(Post.foreign(BytesMessage.class, message))).isEqualTo(body);
    }
}
