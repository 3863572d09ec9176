package dev.detent.jms.transport;

import static dev.detent.jms.transport.ConnectionOptions.FOREVER;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SocketTransportTest {
    private static final InetSocketAddress UNKNOWN = InetSocketAddress.createUnresolved("engine", 1);

    private final CompletableFuture<InetSocketAddress> answer = new CompletableFuture<>();

    @AfterEach
    void endTheLookUp() {
        answer.complete(UNKNOWN);
    }

    @Test
    void givesUpOnASilentNameServer() {
        assertThatThrownBy(() -> new SocketTransport().connect("engine", name -> answer.join(), 1_000_000))
                .hasMessageContaining("not resolved within connect.timeout");
    }

    @Test
    void closingEndsTheWaitForAName() throws IOException {
        SocketTransport transport = new SocketTransport();
        assertThatThrownBy(() -> transport.connect(
                        "engine",
                        name -> {
                            transport.close();
                            return answer.join();
                        },
                        FOREVER))
                .hasMessage("the socket is closed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "::1", "[::1]"})
    void readsALiteralAddressOnTheCallersThread(String host) {
        Thread caller = Thread.currentThread();
        assertThatThrownBy(() -> new SocketTransport()
                        .connect(host, name -> Thread.currentThread().equals(caller) ? UNKNOWN : answer.join(), 1))
                .hasMessage("the host is unknown");
    }
}
