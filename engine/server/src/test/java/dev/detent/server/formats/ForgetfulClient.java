package dev.detent.server.formats;

import dev.detent.runtime.embedded.InProcessLink;
import dev.detent.wire.Encoder;
import dev.detent.wire.Login;
import dev.detent.wire.Transport;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.FrameBuffer;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.UUID;

/** A client that always comes with one identity, and never confirms an answer, so the engine must keep each outcome. */
final class ForgetfulClient implements AutoCloseable {
    static final long CALL = 77;

    final Response.Welcome welcome;

    private final Transport transport;
    private final FrameBuffer<Response> frames = new FrameBuffer<>(Response::read, 1 << 16);

    ForgetfulClient(Site site) throws IOException {
        transport = new InProcessLink(site.engine(), site.loop()).open();
        tell(new Request.Hello(
                Frame.VERSION,
                0,
                Request.Hello.UNSET,
                new UUID(1, 2),
                new Login("", site.engine().adminToken())));
        welcome = await(Response.Welcome.class);
    }

    void send(byte[] message) throws IOException {
        tell(new Request.OpenSession(1, false));
        tell(new Request.Send(CALL, true, 1, message));
        await(Response.Done.class);
    }

    /** Until it has said this, a restarted engine keeps messages back for it. */
    void sayRestored() throws IOException {
        tell(new Request.Restored());
        tell(new Request.Ping());
        await(Response.Pong.class);
    }

    private void tell(Request request) throws IOException {
        Encoder out = new Encoder(256);
        request.write(out);
        transport.write(out.view(), Site.PATIENCE.toNanos());
    }

    private <T extends Response> T await(Class<T> type) throws IOException {
        ByteBuffer chunk = ByteBuffer.allocate(4096);
        while (true) {
            Response frame = frames.next();
            if (type.isInstance(frame)) {
                return type.cast(frame);
            }
            if (frame == null) {
                if (transport.read(chunk.clear(), Site.PATIENCE.toNanos()) <= 0) {
                    throw new IOException("No " + type.getSimpleName() + " came");
                }
                frames.add(chunk.flip());
            }
        }
    }

    @Override
    public void close() {
        transport.close();
    }
}
