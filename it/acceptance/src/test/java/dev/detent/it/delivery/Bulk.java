package dev.detent.it.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A large body of random bytes, which follow from its size. */
record Bulk(int size) {
    Message in(Session session) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(bytes());
        message.setIntProperty("size", size);
        return message;
    }

    void check(Message message) throws JMSException {
        assertThat(message.getIntProperty("size")).isEqualTo(size);
        assertThat(Arrays.mismatch(message.getBody(byte[].class), bytes()))
                .as("the first wrong byte of %d", size)
                .isEqualTo(-1);
    }

    private byte[] bytes() {
        byte[] bytes = new byte[size];
        new SplittableRandom(size).nextBytes(bytes);
        return bytes;
    }
}
