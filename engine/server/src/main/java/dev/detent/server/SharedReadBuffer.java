package dev.detent.server;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import io.netty.channel.RecvByteBufAllocator;
import java.nio.ByteBuffer;
import java.util.function.IntSupplier;

/**
 * One buffer for every read of one event loop, which is safe while each reader copies what it is given. A ready socket
 * is read once per turn, so no read is spent on finding it empty and no client crowds out the rest.
 */
final class SharedReadBuffer {
    private static final int CAPACITY = 256 * 1024;
    private static final int LEAST_UNSHARED = 16 * 1024;

    private final ByteBuf buffer =
            Unpooled.unreleasableBuffer(Unpooled.wrappedBuffer(ByteBuffer.allocateDirect(CAPACITY)));

    /**
     * For one channel, whose reads are no larger than its appetite.
     *
     * @param shared false for a reader that may keep what it is given
     */
    RecvByteBufAllocator readsOf(IntSupplier appetite, boolean shared) {
        return new DefaultMaxMessagesRecvByteBufAllocator(1) {
            @Override
            public ExtendedHandle newHandle() {
                return new MaxMessageHandle() {
                    @Override
                    public ByteBuf allocate(ByteBufAllocator pool) {
                        int bytes = guess();
                        if (!shared) {
                            return pool.ioBuffer(Math.max(LEAST_UNSHARED, Math.min(bytes, 2 * lastBytesRead())));
                        }
                        return bytes == CAPACITY
                                ? buffer.clear()
                                : buffer.slice(0, bytes).clear();
                    }

                    @Override
                    public int guess() {
                        return Math.min(CAPACITY, appetite.getAsInt());
                    }
                };
            }
        };
    }
}
