package dev.detent.server;

import static java.lang.System.Logger.Level.DEBUG;

import dev.detent.runtime.Peer;
import dev.detent.runtime.PeerListener;
import dev.detent.wire.Logbook;
import dev.detent.wire.tls.Encryption;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.ChannelOutputShutdownEvent;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Moves one client's bytes between its socket and the engine. All of it runs on the engine's loop. */
@SuppressWarnings("FutureReturnValueIgnored") // A channel's failures arrive as events.
final class SocketPeer extends ChannelInboundHandlerAdapter implements Peer {
    private static final Logbook LOG = Logbook.of(SocketPeer.class);
    private static final WriteBufferWaterMark BACKLOG_MARKS = new WriteBufferWaterMark(1024, HIGH_WATER_BYTES);
    private static final Duration LINGER = Duration.ofSeconds(5);

    private static final int SOCKET_WEIGHT = 2048;

    /** With a record in each direction. */
    private static final int TLS_WEIGHT = 40 * 1024;

    private final Channel channel;
    private final @Nullable SslHandler tls;
    private final String name;
    private final Function<Peer, PeerListener> engine;

    private PeerListener listener = PeerListener.NONE;

    private boolean writeFailed;
    private boolean closing;

    private SocketPeer(Channel channel, Function<Peer, PeerListener> engine) {
        this.channel = channel;
        this.engine = engine;
        tls = channel.pipeline().get(SslHandler.class);
        name = NetUtil.toSocketAddressString((InetSocketAddress) channel.remoteAddress());
    }

    static void attach(Channel channel, SharedReadBuffer reads, Function<Peer, PeerListener> engine) {
        SocketPeer peer = new SocketPeer(channel, engine);
        channel.config()
                // Netty's TLS keeps the buffer in which a record is unfinished.
                .setRecvByteBufAllocator(reads.readsOf(() -> peer.listener.appetite(), peer.tls == null))
                .setWriteBufferWaterMark(BACKLOG_MARKS)
                // A dead client's last acknowledgements may still be unread when a write to it fails.
                .setAutoClose(false);
        channel.pipeline().addLast(peer);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Encryption encryption() {
        return tls == null ? Encryption.NONE : Encryption.of(tls.engine().getSession());
    }

    @Override
    public void send(ByteBuffer bytes) {
        if (!writeFailed && channel.isActive()) {
            // The JDK's ciphers work on arrays, and its sockets on direct memory.
            ByteBuf room = tls == null
                    ? channel.alloc().directBuffer(bytes.remaining())
                    : channel.alloc().heapBuffer(bytes.remaining());
            channel.writeAndFlush(room.writeBytes(bytes), channel.voidPromise());
        }
    }

    @Override
    public long unsentBytes() {
        ChannelOutboundBuffer unsent = channel.unsafe().outboundBuffer();
        return unsent == null ? 0 : unsent.totalPendingWriteBytes();
    }

    @Override
    public void pauseReading(boolean paused) {
        channel.config().setAutoRead(!paused || writeFailed);
    }

    @Override
    public void close() {
        if (!closing) {
            closing = true;
            Deadline.closeAfter(LINGER, channel);
            channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
        }
    }

    @Override
    public void abort() {
        channel.close();
    }

    @Override
    public int weight() {
        return tls == null ? SOCKET_WEIGHT : TLS_WEIGHT;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        listener = engine.apply(this);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object read) {
        ByteBuf bytes = (ByteBuf) read;
        try {
            if (!closing) {
                listener.received(bytes.nioBuffer());
            }
        } finally {
            bytes.release();
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable()) {
            // Later, because this event can come from inside send.
            channel.eventLoop().execute(() -> {
                if (channel.isActive()) {
                    listener.drained();
                }
            });
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelOutputShutdownEvent) {
            // Reading on to the end of the input closes the channel.
            writeFailed = true;
            pauseReading(false);
            Deadline.closeAfter(LINGER, channel);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof SSLException || cause.getCause() instanceof SSLException) {
            LOG.log(DEBUG, "TLS failed on the connection from " + name, cause);
            channel.close();
        } else if (cause instanceof IOException) {
            // Netty closes the channel after a failed read, and a failed write must not.
            LOG.log(DEBUG, "The connection from " + name + " broke", cause);
        } else {
            LOG.write("DET2202E", "Closing the connection from " + name + " after an internal error", cause);
            channel.close();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        listener.closed();
    }
}
