package dev.detent.runtime.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.detent.wire.EmbeddedEngines;
import dev.detent.wire.EmbeddedEngines.Lease;
import dev.detent.wire.Encoder;
import dev.detent.wire.Transport;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.FrameBuffer;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedEngineProviderTest {
    private static final Settings SETTINGS = Settings.of(Map.of("store.segment-size", "64KiB"), "the test");
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(30);

    @TempDir
    Path folder;

    @Test
    void leasesOfOneFolderShareAnEngineUntilTheLastIsClosed() throws IOException {
        Lease first = acquire(folder.toString());
        long incarnation = incarnationOf(first);
        try (Lease second = acquire(folder.resolve("x/..").toString())) {
            first.close();
            first.close();
            assertThat(incarnationOf(second)).isEqualTo(incarnation);
        }
        assertThatIOException().isThrownBy(first::connect).withMessageContaining("stopped");
        try (Lease third = acquire(folder.toString())) {
            assertThat(incarnationOf(third)).isNotEqualTo(incarnation);
        }
    }

    @Test
    void eachLocationHasItsOwnEngine() throws IOException {
        try (Lease memory = acquire(EmbeddedEngines.MEMORY);
                Lease file = acquire(folder.toString())) {
            assertThat(incarnationOf(memory)).isNotEqualTo(incarnationOf(file));
        }
    }

    @Test
    void closingTheLastLeaseTellsItsConnections() throws IOException {
        Lease lease = acquire(EmbeddedEngines.MEMORY);
        try (Transport link = lease.connect()) {
            greet(link);
            lease.close();
            assertThat(read(link)).isInstanceOf(Response.Closing.class);
            assertThat(link.read(ByteBuffer.allocate(1), PATIENCE)).isEqualTo(-1);
        }
    }

    @Test
    void aFailedStartLeavesNothingInTheWayOfTheNext() throws IOException {
        Path blocked = Files.createFile(folder.resolve("data"));
        assertThatIOException().isThrownBy(() -> acquire(blocked.toString()));
        Files.delete(blocked);
        try (Lease lease = acquire(blocked.toString());
                Transport link = lease.connect()) {
            assertThat(greet(link).connection()).isOne();
        }
    }

    private static Lease acquire(String location) throws IOException {
        return ServiceLoader.load(EmbeddedEngines.class)
                .findFirst()
                .orElseThrow()
                .acquire(location, SETTINGS);
    }

    private static long incarnationOf(Lease lease) throws IOException {
        try (Transport link = lease.connect()) {
            return greet(link).incarnation();
        }
    }

    private static Response.Welcome greet(Transport link) throws IOException {
        Encoder out = new Encoder(64);
        new Request.Hello(Frame.VERSION, 0, Request.Hello.UNSET, null, null).write(out);
        link.write(out.view(), PATIENCE);
        return (Response.Welcome) read(link);
    }

    private static Response read(Transport link) throws IOException {
        FrameBuffer<Response> frames = new FrameBuffer<>(Response::read, 4096);
        Response frame;
        while ((frame = frames.next()) == null) {
            ByteBuffer one = ByteBuffer.allocate(1);
            assertThat(link.read(one, PATIENCE)).isOne();
            frames.add(one.flip());
        }
        return frame;
    }
}
