package dev.detent.server;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.NetUtil;
import io.netty.util.ResourceLeakDetector;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.GlobalEventExecutor;
import io.netty.util.concurrent.RejectedExecutionHandlers;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The engine's event loop, another for HTTP, and the sockets on them. */
final class Network implements AutoCloseable {
    /** The kernel lowers this to its own limit. */
    private static final int ACCEPT_BACKLOG = 65_535;

    /** How long queued tasks may keep the loop from its sockets. Netty's default is a second. */
    private static final long TASK_QUANTUM_MILLIS = 1;

    private static final long SHUTDOWN_MILLIS = 1000;

    static {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
    }

    private final EventLoop loop;
    private final EventLoop httpLoop;
    private final ChannelFactory<ServerChannel> listenerFactory;
    private final ChannelGroup listeners = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);
    private final ChannelGroup connections = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);

    private Network(IoHandlerFactory io, ChannelFactory<ServerChannel> listenerFactory) {
        this.listenerFactory = listenerFactory;
        loop = new SingleThreadIoEventLoop(
                null,
                new DefaultThreadFactory("detent-engine"),
                io,
                Integer.MAX_VALUE,
                RejectedExecutionHandlers.reject(),
                TASK_QUANTUM_MILLIS);
        httpLoop = new SingleThreadIoEventLoop(null, new DefaultThreadFactory("detent-http-loop"), io);
    }

    static Network best() {
        return Epoll.isAvailable() ? new Network(EpollIoHandler.newFactory(), EpollServerSocketChannel::new) : nio();
    }

    static Network nio() {
        return new Network(NioIoHandler.newFactory(), NioServerSocketChannel::new);
    }

    EventLoop loop() {
        return loop;
    }

    EventLoop httpLoop() {
        return httpLoop;
    }

    /**
     * Returns the address that was bound. Connections wait in the backlog until {@link #startAccepting}, and then each
     * goes to {@code acceptor}, on the loop.
     *
     * @param option how a user picks another port
     */
    InetSocketAddress listen(InetSocketAddress address, String option, Consumer<Channel> acceptor)
            throws BindException {
        return listen(loop, address, option, acceptor);
    }

    /** Takes connections at once, on the HTTP loop: so also while the engine recovers, or hangs. */
    InetSocketAddress listenForHttp(InetSocketAddress address, String option, Consumer<Channel> acceptor)
            throws BindException {
        return listen(httpLoop, address, option, acceptor);
    }

    private InetSocketAddress listen(
            EventLoop home, InetSocketAddress address, String option, Consumer<Channel> acceptor) throws BindException {
        ChannelFuture bound = new ServerBootstrap()
                .group(home)
                .channelFactory(listenerFactory)
                .option(ChannelOption.SO_REUSEADDR, true)
                .option(ChannelOption.SO_BACKLOG, ACCEPT_BACKLOG)
                .option(ChannelOption.AUTO_READ, home.equals(httpLoop))
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.ALLOCATOR, PooledByteBufAllocator.DEFAULT)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        connections.add(channel);
                        acceptor.accept(channel);
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new BindException("Cannot listen on " + NetUtil.toSocketAddressString(address) + " ("
                    + bound.cause().getMessage() + "). Stop the program that has the port, or choose another with "
                    + option + ".");
        }
        listeners.add(bound.channel());
        return new InetSocketAddress(
                address.getAddress(), ((InetSocketAddress) bound.channel().localAddress()).getPort());
    }

    void startAccepting() {
        listeners.forEach(listener -> listener.config().setAutoRead(true));
    }

    void stopListening() {
        listeners.close().awaitUninterruptibly();
    }

    /** Gives connections a moment to send their last bytes, then closes them all and ends the loop. */
    @Override
    public void close() {
        connections.newCloseFuture().awaitUninterruptibly(SHUTDOWN_MILLIS);
        Stream.of(loop, httpLoop)
                .map(each -> each.shutdownGracefully(0, SHUTDOWN_MILLIS, MILLISECONDS))
                .toList()
                .forEach(Future::awaitUninterruptibly);
    }
}
