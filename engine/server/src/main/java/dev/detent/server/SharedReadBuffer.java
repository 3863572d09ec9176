package dev.detent.server;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import io.netty.channel.RecvByteBufAllocator;
import java.nio.ByteBuffer;

/**
 * One buffer for every read of one event loop, which is safe while each reader copies what it is given. A ready socket
 * is read once per turn, so no read is spent on finding it empty and no client crowds out the rest.
 */
final class SharedReadBuffer extends DefaultMaxMessagesRecvByteBufAllocator {
    private static final int CAPACITY = 256 * 1024;
    private static final int LEAST_UNSHARED = 16 * 1024;

    private final ByteBuf buffer =
            Unpooled.unreleasableBuffer(Unpooled.wrappedBuffer(ByteBuffer.allocateDirect(CAPACITY)));

    SharedReadBuffer() {
        super(1);
    }

    /** For a reader that may keep what it is given. */
    static RecvByteBufAllocator unshared() {
        return new AdaptiveRecvByteBufAllocator(LEAST_UNSHARED, LEAST_UNSHARED, CAPACITY).maxMessagesPerRead(1);
    }

    @Override
    public ExtendedHandle newHandle() {
        return new MaxMessageHandle() {
            @Override
            public ByteBuf allocate(ByteBufAllocator unused) {
                return buffer.clear();
            }

            @Override
            public int guess() {
                return CAPACITY;
            }
        };
    }
}
