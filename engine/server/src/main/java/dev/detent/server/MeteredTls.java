package dev.detent.server;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.SslHandler;
import java.util.List;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;

/**
 * Netty's TLS, with a bound on records that carry no data, such as changes of keys. Each costs the loop some work and an
 * answer, and no limit of the engine's sees them.
 */
final class MeteredTls extends SslHandler {
    /** Some hundreds of changes of keys. The JDK makes one for every 128 GiB. */
    private static final int MAX_CONTROL_BYTES = 16 * 1024;

    private boolean carriedData;
    private int controlBytes;

    MeteredTls(SSLEngine engine, Executor handshakes) {
        super(engine, handshakes);
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) throws Exception {
        context.pipeline().addAfter(context.name(), null, new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext next, Object data) {
                carriedData = true;
                next.fireChannelRead(data);
            }
        });
        super.handlerAdded(context);
    }

    /** With the JDK's engine, a call takes one record. */
    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) throws SSLException {
        boolean isMetered = handshakeFuture().isSuccess();
        int before = in.readableBytes();
        carriedData = false;
        super.decode(context, in, out);
        if (isMetered && !carriedData) {
            controlBytes += before - in.readableBytes();
        }
        if (controlBytes > MAX_CONTROL_BYTES) {
            in.skipBytes(in.readableBytes());
            var unused = context.close();
        }
    }
}
