package dev.detent.server;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;
import static java.lang.System.Logger.Level.DEBUG;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.detent.runtime.Engine;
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
import java.util.function.Supplier;

/** Answers {@code GET /health} and {@code /ready}, one request to a connection. It runs on the engine's loop, so a stuck engine is silent. */
@SuppressWarnings("FutureReturnValueIgnored") // A channel's failures arrive as events.
final class HttpPort {
    static final int MAX_CONNECTIONS = 256;

    private static final System.Logger LOG = System.getLogger(HttpPort.class.getName());
    private static final Duration TIME_LIMIT = Duration.ofSeconds(10);
    private static final int MAX_PART_BYTES = 8192;

    private final Supplier<Engine.Condition> engine;
    private int connections;

    HttpPort(Supplier<Engine.Condition> engine) {
        this.engine = engine;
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

    private static HttpResponseStatus statusOf(HttpRequest request, Engine.Condition condition) {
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
        // An engine that waits is healthy, or a supervisor would restart it for what no restart can cure.
        boolean good =
                path.equals("/ready") ? condition == Engine.Condition.READY : condition != Engine.Condition.STOPPED;
        return good ? OK : SERVICE_UNAVAILABLE;
    }

    private static FullHttpResponse response(HttpResponseStatus status, Engine.Condition condition) {
        boolean answered = status.equals(OK) || status.equals(SERVICE_UNAVAILABLE);
        String text =
                answered && condition != Engine.Condition.READY ? condition.meaning() + "." : status.reasonPhrase();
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
                Engine.Condition condition = engine.get();
                context.writeAndFlush(response(statusOf(request, condition), condition))
                        .addListener(ChannelFutureListener.CLOSE);
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            LOG.log(DEBUG, "An HTTP connection broke", cause);
            context.close();
        }
    }
}
