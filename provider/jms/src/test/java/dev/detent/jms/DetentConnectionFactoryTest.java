package dev.detent.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import org.junit.jupiter.api.Test;

class DetentConnectionFactoryTest extends PeerFixture {
    @Test
    void theDefaultUrlIsLoopback() {
        assertThat(new DetentConnectionFactory().getUrl()).isEqualTo("detent://127.0.0.1:7414");
    }

    @Test
    void aUsedFactoryIsSerializable() throws Exception {
        DetentConnectionFactory factory = peer.factory("?client-id=a%20b");
        connection = factory.createConnection("user", "password");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(factory);
        }

        Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

        assertThat(((DetentConnectionFactory) copy).getUrl()).isEqualTo(factory.getUrl());
        assertThat(connection.getClientID()).isEqualTo("a b");
    }

    @Test
    void badOptionsAreNamedAndTheUrlCanBeMended() throws Exception {
        DetentConnectionFactory factory = peer.factory("?colour=red");
        assertThatThrownBy(factory::createConnection)
                .isInstanceOf(JMSException.class)
                .hasMessageContaining("colour");

        factory.setUrl("detent://" + peer.address() + "?call.timeout=soon");
        assertThatThrownBy(factory::createConnection).hasMessageContainingAll("call.timeout", "soon");

        factory.setUrl("detent://" + peer.address());
        connection = factory.createConnection();
    }

    @Test
    void embeddingNamesTheMissingJar() {
        assertThatThrownBy(new DetentConnectionFactory("detent:embedded:memory")::createConnection)
                .isInstanceOf(JMSException.class)
                .hasMessageContaining("detent-runtime");
    }

    @Test
    void aContextKeepsTheErrorCodeOfAFailure() {
        assertThatThrownBy(new DetentConnectionFactory("nonsense")::createContext)
                .isInstanceOfSatisfying(
                        JMSRuntimeException.class,
                        e -> assertThat(e.getErrorCode()).isEqualTo("INVALID_URL"))
                .hasCauseInstanceOf(JMSException.class);
    }
}
