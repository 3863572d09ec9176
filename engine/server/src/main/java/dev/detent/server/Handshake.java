package dev.detent.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.detent.runtime.LogThrottle;
import dev.detent.wire.Encoder;
import dev.detent.wire.Logbook;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Response;
import dev.detent.wire.tls.Keys;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.TimeUnit;

/** Sees a connection's bytes until its handshake is done. It bounds them, and answers a client that does not speak TLS. */
@SuppressWarnings("FutureReturnValueIgnored") // A channel's failures arrive as events.
final class Handshake extends ChannelInboundHandlerAdapter {
    static final byte[] CLIENTS_NOTICE = closing("This port speaks only TLS: use detents://, or SSLCIPH on a channel");
    static final byte[] HTTP_NOTICE =
            "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\nThis port speaks only TLS: use https://\n"
                    .getBytes(US_ASCII);

    private static final Logbook LOG = Logbook.of(Handshake.class);
    private static final int MAX_BYTES = 128 * 1024;

    private final String client;
    private final byte[] notice;
    private final LogThrottle warnings;
    private long received;
    private boolean failed;

    private Handshake(Channel channel, byte[] notice, LogThrottle warnings) {
        this.warnings = warnings;
        this.client = NetUtil.toSocketAddressString((InetSocketAddress) channel.remoteAddress());
        this.notice = notice;
    }

    /** @param warnings is used on the channel's loop */
    static void watch(Channel channel, SslHandler tls, byte[] notice, LogThrottle warnings) {
        Handshake watcher = new Handshake(channel, notice, warnings);
        channel.pipeline().addLast(watcher, tls);
        tls.handshakeFuture().addListener(outcome -> {
            if (outcome.isSuccess()) {
                channel.pipeline().remove(watcher);
                tls.engine().setEnabledCipherSuites(new String[0]); // So that TLS 1.2 cannot negotiate again.
            } else if (!(outcome.cause() instanceof ClosedChannelException)) {
                // Not for a client that hangs up, as it does on a group's other members once it has found the active
                // one.
                watcher.fail(Keys.reasonFor(outcome.cause()));
            }
        });
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object read) {
        ByteBuf bytes = (ByteBuf) read;
        boolean isPlain =
                received == 0 && bytes.isReadable() && bytes.getByte(bytes.readerIndex()) != Keys.HANDSHAKE_RECORD;
        received += bytes.readableBytes();
        if (isPlain) {
            fail("it does not speak TLS");
            context.writeAndFlush(Unpooled.wrappedBuffer(notice)).addListener(ChannelFutureListener.CLOSE);
        } else if (received > MAX_BYTES) {
            fail("its TLS handshake has over " + (MAX_BYTES >> 10) + " KiB");
            context.close();
        }
        if (failed) {
            bytes.release();
        } else {
            context.fireChannelRead(bytes);
        }
    }

    private void fail(String reason) {
        if (!failed && warnings.take(TimeUnit.NANOSECONDS.toMillis(System.nanoTime()))) {
            LOG.write("DET4005W", "Closing the connection from " + client + ": " + reason + "." + warnings.omissions());
        }
        failed = true;
    }

    private static byte[] closing(String reason) {
        Encoder frame = new Encoder(128);
        new Response.Closing(Refusal.Code.PROTOCOL, reason).write(frame);
        return frame.toBytes();
    }
}
