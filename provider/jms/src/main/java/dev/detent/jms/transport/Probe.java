package dev.detent.jms.transport;

import dev.detent.jms.error.ClosedByEngine;
import dev.detent.jms.error.Failures;
import dev.detent.wire.Encoder;
import dev.detent.wire.Transport;
import dev.detent.wire.frame.FrameBuffer;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Asks one place, in the background and on a connection of its own, whether its engine is active. */
final class Probe {
    private static final int MAX_ANSWER_BYTES = 64 * 1024;

    final Place place;

    // One of these two is set before it reports.
    Response.@Nullable Members answer;

    @Nullable
    IOException failure;

    private @Nullable Transport transport;
    private boolean cancelled;

    Probe(Place place) {
        this.place = place;
    }

    void start(ConnectionOptions options, Consumer<Probe> report) {
        long deadline = System.nanoTime() + options.connectNanos();
        Background.run(() -> {
            try (Transport connected = place.connect(options.tls(), options.connectNanos(), this::hold)) {
                hold(connected);
                answer = ask(connected, deadline);
            } catch (IOException e) {
                failure = e;
            } catch (RuntimeException e) {
                failure = new IOException(Failures.describe(e), e);
            }
            report.accept(this);
        });
    }

    synchronized void cancel() {
        cancelled = true;
        if (transport != null) {
            transport.close();
        }
    }

    private synchronized void hold(Transport started) {
        transport = started;
        if (cancelled) {
            started.close();
        }
    }

    private static Response.Members ask(Transport transport, long deadline) throws IOException {
        Encoder question = new Encoder(16);
        new Request.Locate().write(question);
        transport.write(question.view(), deadline - System.nanoTime());
        FrameBuffer<Response> frames = new FrameBuffer<>(Response::read, MAX_ANSWER_BYTES);
        ByteBuffer chunk = ByteBuffer.allocate(TlsTransport.READ_BYTES);
        Response.Members referral = null;
        while (true) {
            for (Response frame; (frame = frames.next()) != null; ) {
                if (frame instanceof Response.Closing closing) {
                    throw new ClosedByEngine(closing.code(), closing.reason(), referral);
                }
                if (frame instanceof Response.Members members) {
                    if (members.role() != Response.Members.Role.STANDBY) {
                        return members;
                    }
                    referral = members; // Its reason follows.
                }
            }
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                throw new IOException("no answer within connect.timeout");
            }
            if (transport.read(chunk.clear(), left) < 0) {
                throw new EOFException("the engine closed the connection");
            }
            frames.add(chunk.flip());
        }
    }
}
