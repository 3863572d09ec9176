package dev.detent.server.http;

import static java.lang.System.Logger.Level.DEBUG;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.detent.runtime.login.Origins;
import dev.detent.wire.Logbook;
import dev.detent.wire.tls.Encryption;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.NetUtil;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Takes one request at a time, and gives each stage a deadline. Its state is confined to the loop. */
@SuppressWarnings("FutureReturnValueIgnored") // A channel's failures arrive as events.
final class HttpConnection extends SimpleChannelInboundHandler<HttpObject> {
    static final long REQUEST_SECONDS = 30;
    static final long ANSWER_SECONDS = 60;

    private static final Logbook LOG = Logbook.of(HttpConnection.class);

    /** A client that is still sending would lose the refusal, if the connection closed at once. */
    private static final long LINGER_SECONDS = 2;

    private enum Stage {
        READING,
        WORKING,
        WRITING,
        ENDING
    }

    private final HttpPort port;
    private final Channel channel;
    private final String from;
    private final String origin;
    private Runnable abandon = () -> {};

    /** Whether the caller of the latest request has proved who it is. Workers set it. */
    private volatile boolean vouched;

    private Stage stage = Stage.READING;
    private Future<?> deadline = CompletableFuture.completedFuture(null);
    private @Nullable HttpRequest head;
    private ByteArrayOutputStream body = new ByteArrayOutputStream(0);
    private int reserved;
    private boolean keepsAlive;

    HttpConnection(HttpPort port, Channel channel) {
        this.port = port;
        this.channel = channel;
        from = channel.remoteAddress() instanceof InetSocketAddress peer ? NetUtil.toSocketAddressString(peer) : "";
        origin = Origins.of(from);
        allow(REQUEST_SECONDS, this::close);
        channel.closeFuture().addListener(closed -> {
            abandon.run();
            stage = Stage.ENDING;
            deadline.cancel(false);
            forgetBody();
        });
    }

    boolean isDispensable() {
        return !vouched || stage == Stage.READING || stage == Stage.ENDING;
    }

    String origin() {
        return origin;
    }

    void close() {
        channel.close();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
        if (stage != Stage.READING) {
            keepsAlive = false; // A client that pipelines must send again what a closed connection left unanswered.
            return;
        }
        try {
            read(part);
        } catch (Problem problem) {
            refuse(problem);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.log(DEBUG, "An HTTP connection broke", cause);
        close();
    }

    private void read(HttpObject part) {
        if (part.decoderResult().isFailure()) {
            throw Problem.invalid("The request is not HTTP, or its first line or its headers are too long");
        }
        if (part instanceof HttpRequest request) {
            head = request;
            checkLength(HttpUtil.getContentLength(request, 0L));
        }
        if (part instanceof HttpContent content) {
            int length = content.content().readableBytes();
            checkLength((long) body.size() + length);
            int shared = Math.max(0, body.size() + length - HttpPort.OWN_BODY_BYTES) - reserved;
            if (!port.reserve(shared)) {
                throw new Problem(Problem.Kind.LIMIT, "Too many large requests are arriving at once");
            }
            reserved += shared;
            body.writeBytes(ByteBufUtil.getBytes(content.content()));
        }
        if (part instanceof LastHttpContent && head != null) {
            serve(head);
        }
    }

    private static void checkLength(long bytes) {
        if (bytes > HttpPort.MAX_BODY_BYTES) {
            throw new Problem(
                    Problem.Kind.TOO_LARGE, "A request's body may have " + HttpPort.MAX_BODY_BYTES + " bytes");
        }
    }

    private void serve(HttpRequest whole) {
        SslHandler tls = channel.pipeline().get(SslHandler.class);
        Request request = new Request(
                whole.method(),
                whole.uri(),
                whole.headers(),
                body.toByteArray(),
                from,
                tls == null ? Encryption.NONE : Encryption.of(tls.engine().getSession()),
                () -> vouched = true);
        vouched = false;
        body = new ByteArrayOutputStream(0);
        head = null;
        stage = Stage.WORKING;
        keepsAlive = whole.protocolVersion().equals(HttpVersion.HTTP_1_1) && HttpUtil.isKeepAlive(whole);
        channel.config().setAutoRead(false);
        allow(
                ANSWER_SECONDS,
                () -> refuse(new Problem(
                        Problem.Kind.UNAVAILABLE, "The engine did not answer within " + ANSWER_SECONDS + " seconds")));
        HttpMethod method = whole.method();
        abandon = port.serve(request, reply -> onLoop(() -> send(reply, method)));
    }

    private void refuse(Problem problem) {
        abandon.run();
        stage = Stage.ENDING;
        forgetBody();
        Reply reply = problem.reply().with(HttpHeaderNames.CONNECTION, "close");
        allow(LINGER_SECONDS, this::close);
        channel.write(reply.head());
        channel.writeAndFlush(new DefaultLastHttpContent(Unpooled.wrappedBuffer(reply.start())));
    }

    private void send(Reply reply, HttpMethod method) {
        if (stage == Stage.WORKING) {
            stage = Stage.WRITING;
            forgetBody();
            HttpUtil.setKeepAlive(reply.head(), keepsAlive);
            channel.write(reply.head());
            sendPart(reply.start(), method.equals(HttpMethod.HEAD) ? null : reply.rest());
        }
    }

    private void sendPart(byte[] part, Reply.@Nullable Parts rest) {
        allow(ANSWER_SECONDS, this::close);
        HttpContent content = rest == null
                ? new DefaultLastHttpContent(Unpooled.wrappedBuffer(part))
                : new DefaultHttpContent(Unpooled.wrappedBuffer(part));
        channel.writeAndFlush(content).addListener(written -> {
            if (written.isSuccess() && rest == null && keepsAlive) {
                awaitRequest();
            } else if (!written.isSuccess() || rest == null || !port.offer(() -> fetchPart(rest))) {
                close();
            }
        });
    }

    /** On a worker. After a failure, the client finds the body shorter than its stated length. */
    private void fetchPart(Reply.Parts rest) {
        try {
            byte[] part = rest.next();
            onLoop(() -> sendPart(part == null ? new byte[0] : part, part == null ? null : rest));
        } catch (IOException | RuntimeException e) {
            LOG.log(DEBUG, "A download broke off", e);
            onLoop(this::close);
        }
    }

    private void awaitRequest() {
        stage = Stage.READING;
        port.answered(this);
        allow(REQUEST_SECONDS, this::close);
        channel.config().setAutoRead(true);
    }

    private void forgetBody() {
        body = new ByteArrayOutputStream(0);
        port.release(reserved);
        reserved = 0;
    }

    private void allow(long seconds, Runnable otherwise) {
        deadline.cancel(false);
        if (channel.isOpen()) {
            deadline = channel.eventLoop().schedule(otherwise, seconds, SECONDS);
        }
    }

    private void onLoop(Runnable task) {
        try {
            channel.eventLoop().execute(task);
        } catch (RejectedExecutionException stopped) {
            // The loop closed the connection as it ended.
        }
    }
}
