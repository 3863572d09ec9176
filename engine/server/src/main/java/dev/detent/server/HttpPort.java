package dev.detent.server;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;
import static java.lang.System.Logger.Level.DEBUG;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Answers {@code GET /health} and {@code /ready}, one request to a connection. It runs on the engine's loop, so a stuck engine is silent. */
@SuppressWarnings("FutureReturnValueIgnored") // A channel's failures arrive as events.
final class HttpPort {
    static final int MAX_CONNECTIONS = 256;

    private static final System.Logger LOG = System.getLogger(HttpPort.class.getName());
    private static final Duration TIME_LIMIT = Duration.ofSeconds(10);
    private static final int MAX_PART_BYTES = 8192;

    private static final String HELD =
            "Held: the engine was restored or salvaged, and admits only administrators" + " until `detent release`.";

    private final BooleanSupplier running;
    private final BooleanSupplier held;
    private int connections;

    HttpPort(BooleanSupplier running, BooleanSupplier held) {
        this.running = running;
        this.held = held;
    }

    void accept(Channel channel) {
        if (connections == MAX_CONNECTIONS) {
            channel.close();
            return;
        }
        connections++;
        channel.closeFuture().addListener(closed -> connections--);
        Deadline.closeAfter(TIME_LIMIT, channel);
        channel.pipeline().addLast(new HttpServerCodec(MAX_PART_BYTES, MAX_PART_BYTES, MAX_PART_BYTES), new Handler());
    }

    private HttpResponseStatus statusOf(HttpRequest request) {
        if (request.decoderResult().isFailure()) {
            return BAD_REQUEST;
        }
        String path = new QueryStringDecoder(request.uri()).rawPath();
        if (!path.equals("/health") && !path.equals("/ready")) {
            return NOT_FOUND;
        }
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            return METHOD_NOT_ALLOWED;
        }
        // A held engine is healthy, or a supervisor would restart it before anybody could release it.
        return running.getAsBoolean() && !(path.equals("/ready") && held.getAsBoolean()) ? OK : SERVICE_UNAVAILABLE;
    }

    private FullHttpResponse response(HttpResponseStatus status) {
        boolean answered = status.equals(OK) || status.equals(SERVICE_UNAVAILABLE);
        String text = answered && running.getAsBoolean() && held.getAsBoolean() ? HELD : status.reasonPhrase();
        FullHttpResponse response =
                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.copiedBuffer(text + "\n", US_ASCII));
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.TEXT_PLAIN)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes())
                .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE)
                .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
        if (status.equals(METHOD_NOT_ALLOWED)) {
            response.headers().set(HttpHeaderNames.ALLOW, "GET, HEAD");
        }
        return response;
    }

    private final class Handler extends SimpleChannelInboundHandler<HttpObject> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
            if (part instanceof HttpRequest request) {
                context.writeAndFlush(response(statusOf(request))).addListener(ChannelFutureListener.CLOSE);
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            LOG.log(DEBUG, "An HTTP connection broke", cause);
            context.close();
        }
    }
}
