package dev.detent.it.limits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.wire.Address;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.Id;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A client with no thread of its own, which reads only when it is told to. */
final class RawClient implements AutoCloseable {
    static final int SESSION = 1;

    private static long lastMessage;

    private final Socket socket = new Socket();
    private final DataInputStream in;
    private long lastCall;

    /** Connects, and says nothing. */
    RawClient(int port) throws IOException {
        socket.setReceiveBufferSize(16 * 1024);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout((int) Run.PATIENCE.toMillis());
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        in = new DataInputStream(socket.getInputStream());
    }

    static Request hello(UUID identity) {
        return new Request.Hello(Frame.VERSION, 0, Request.Hello.UNSET, identity, null);
    }

    static byte[] message(Address to, Map<String, Object> properties, int bodyBytes) {
        Header header = new Header(BodyKind.BYTES, true, 4, new Id(1, 1, ++lastMessage), 0, 0, 0, to, null, null, null);
        return EncodedMessage.of(header, properties, new byte[bodyBytes]).bytes();
    }

    static byte[] encode(List<? extends Frame> frames) {
        Encoder out = new Encoder(256);
        frames.forEach(frame -> frame.write(out));
        return out.toBytes();
    }

    /** Greets, and opens {@link #SESSION}. */
    RawClient greet() throws IOException {
        write(hello(null));
        await(Response.Welcome.class);
        write(new Request.OpenSession(SESSION, false));
        return this;
    }

    /** Opens consumer 0 with all the credit there is. */
    RawClient consume(Address address) throws IOException {
        write(new Request.OpenConsumer(nextCall(), SESSION, 0, Source.of(address, null, false)));
        await(Response.Done.class);
        write(new Request.Credit(0, Integer.MAX_VALUE, Integer.MAX_VALUE));
        return this;
    }

    long nextCall() {
        return ++lastCall;
    }

    /** Makes the calls together, and throws the first refusal once all are answered. */
    void callAll(List<Request> calls) throws IOException {
        write(encode(calls));
        Refusal first = null;
        for (long left = calls.stream()
                        .filter(call -> call.call() != Frame.NO_CALL)
                        .count();
                left > 0; ) {
            Response frame = read();
            left -= frame.call() == Frame.NO_CALL ? 0 : 1;
            if (first == null && frame instanceof Response.Failed failed) {
                first = new Refusal(failed.code(), failed.reason());
            } else if (first == null && frame instanceof Response.XaResult result && result.code() < 0) {
                first = new Refusal(Refusal.Code.LIMIT, result.reason());
            }
        }
        if (first != null) {
            throw first;
        }
    }

    void write(Request... frames) throws IOException {
        write(encode(List.of(frames)));
    }

    void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    /** Skips frames of other types. */
    <T extends Response> T await(Class<T> type) throws IOException {
        Response frame = read();
        for (; !type.isInstance(frame); frame = read()) {
            assertThat(frame).isNotInstanceOf(Response.Failed.class);
        }
        return type.cast(frame);
    }

    /** Throws the engine's last words as a refusal. */
    private Response read() throws IOException {
        byte[] bytes = in.readNBytes(in.readInt());
        Response frame = Response.read(new Decoder(bytes, 0, bytes.length));
        if (frame instanceof Response.Closing closing) {
            throw new Refusal(closing.code(), closing.reason());
        }
        return frame;
    }

    /** Resets the connection, so that thousands of them leave no ports waiting. */
    @Override
    public void close() throws IOException {
        if (!socket.isClosed()) {
            socket.setSoLinger(true, 0);
            socket.close();
        }
    }
}
