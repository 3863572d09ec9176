package dev.detent.server;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.channel.Channel;
import java.time.Duration;
import java.util.concurrent.Future;

/** Bounds the rest of a connection's life. */
final class Deadline {
    private Deadline() {}

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
    static void closeAfter(Duration limit, Channel channel) {
        Future<?> timer = channel.eventLoop().schedule(() -> channel.close(), limit.toMillis(), MILLISECONDS);
        channel.closeFuture().addListener(closed -> timer.cancel(false));
    }
}
