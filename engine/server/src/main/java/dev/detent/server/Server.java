package dev.detent.server;

import dev.detent.runtime.Engine;
import dev.detent.runtime.Engines;
import dev.detent.runtime.NetworkSetup;
import dev.detent.runtime.embedded.EngineHost;
import dev.detent.server.http.HttpPort;
import dev.detent.store.FolderDisk;
import dev.detent.wire.HostAndPort;
import dev.detent.wire.Logbook;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.tls.Tls;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** An engine that serves clients over TCP. One thread runs both the sockets and the engine. */
public final class Server implements EngineHost {
    private static final Logbook LOG = Logbook.of(Server.class);

    private final Path data;
    private final Network network;
    private final HttpPort http;
    private final PortGuard guard;
    private final Engine engine;
    private final InetSocketAddress address;
    private final int httpPort;
    private boolean closed;

    private Server(
            Path data,
            Network network,
            PortGuard guard,
            HttpPort http,
            Engine engine,
            InetSocketAddress address,
            int httpPort) {
        this.http = http;
        this.guard = guard;
        this.data = data;
        this.network = network;
        this.engine = engine;
        this.address = address;
        this.httpPort = httpPort;
    }

    /**
     * Takes the ports, recovers the store in {@code data}, and returns once clients can connect. With a shared store it
     * returns at once, as a standby.
     *
     * @throws IllegalArgumentException if the settings ask for an unknown address, or one that would not be safe
     * @throws dev.detent.store.FolderLockedException if another engine has the folder
     * @throws BindException if a port cannot be had
     */
    public static Server start(Path data, Settings settings) throws IOException {
        Exposure exposure = Exposure.of(settings, data);
        Tls tls = new Tls(settings);
        PortGuard guard = PortGuard.of(tls, settings);
        InetSocketAddress address = new InetSocketAddress(exposure.host(), settings.get(Registry.PORT));
        Network network = Network.best();
        CompletableFuture<Engine> opened = new CompletableFuture<>();
        HttpPort http = HttpService.of(settings, opened, network.httpLoop());
        Server server;
        try {
            address = listen(network, guard, address, settings.get(Registry.HTTP_PORT), http, opened::join);
            NetworkSetup networkSetup = new NetworkSetup(
                    advertised(settings, address), exposure.needsUsers(), tls, Descriptors.forClients());
            opened.complete(Engines.open(data, settings, network.loop(), networkSetup));
            server = new Server(data, network, guard, http, opened.join(), address, settings.get(Registry.HTTP_PORT));
        } catch (IOException | RuntimeException | Error e) {
            network.stopListening();
            http.close();
            network.close();
            guard.close();
            if (e instanceof BindException) {
                // The folder's own engine is the likeliest holder, and then another port would not help.
                new FolderDisk(data).requireUnlocked();
            }
            throw e;
        }
        network.startAccepting();
        server.publishAccess();
        return server;
    }

    @Override
    public Engine engine() {
        return engine;
    }

    @Override
    public Executor loop() {
        return network.loop();
    }

    /** The port for clients. */
    public int port() {
        return address.getPort();
    }

    /** The URL by which a client on this host reaches the engine. */
    public String url() {
        return urlOf("detent", port());
    }

    /** What an administrator on this host needs to reach the engine. */
    public RunningEngine access() {
        return published().in(data);
    }

    /** Completes when the engine has stopped; exceptionally if its store failed. */
    public CompletableFuture<Void> stopped() {
        return engine.stopped();
    }

    /** Tells the clients, syncs the store and frees the folder and the ports. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        network.stopListening();
        guard.close();
        try {
            // While the folder is still ours, so that this cannot be a successor's file.
            RunningEngine.remove(data);
        } catch (IOException e) {
            LOG.write("DET2011W", "Cannot remove the engine's address from " + data, e);
        }
        try {
            engine.close();
        } finally {
            http.close();
            network.close();
        }
    }

    private static InetSocketAddress listen(
            Network network,
            PortGuard guard,
            InetSocketAddress address,
            int httpPort,
            HttpPort http,
            Supplier<Engine> engine)
            throws BindException {
        SharedReadBuffer reads = new SharedReadBuffer();
        InetSocketAddress bound = network.listen(address, "--port", channel -> {
            guard.guardClient(channel);
            SocketPeer.attach(channel, reads, engine.get()::accept);
        });
        if (httpPort != 0) {
            network.listenForHttp(new InetSocketAddress(address.getAddress(), httpPort), "--http-port", channel -> {
                guard.guardHttp(channel);
                http.accept(channel);
            });
        }
        return bound;
    }

    private static String advertised(Settings settings, InetSocketAddress bound) {
        if (!settings.get(Registry.ADVERTISE).isEmpty()) {
            return HostAndPort.read(settings.get(Registry.ADVERTISE), bound.getPort())
                    .orElseThrow()
                    .toString();
        }
        if (!bound.getAddress().isAnyLocalAddress() || !Registry.sharesStore(settings)) {
            return NetUtil.toSocketAddressString(settings.get(Registry.BIND), bound.getPort());
        }
        try {
            return InetAddress.getLocalHost().getHostName() + ":" + bound.getPort();
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException(
                    "This host's name is not known (" + e.getMessage()
                            + "). Set advertise to the address at which clients reach this engine.",
                    e);
        }
    }

    private String urlOf(String scheme, int port) {
        InetAddress host =
                address.getAddress().isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address.getAddress();
        return scheme
                + (guard.encrypts() ? "s://" : "://")
                + NetUtil.toSocketAddressString(NetUtil.toAddressString(host), port);
    }

    private RunningEngine published() {
        return new RunningEngine(url(), engine.adminToken(), httpPort == 0 ? "" : urlOf("http", httpPort));
    }

    private void publishAccess() {
        guard.watch(trusted -> publish(() -> RunningEngine.writeTrust(data, trusted)));
        publish(() -> published().write(data));
    }

    private void publish(Writing writing) {
        try {
            writing.run();
        } catch (IOException e) {
            // An engine on a full disk must still start, or nothing could drain it.
            LOG.write("DET2012W", "Cannot write the engine's address to " + data + ", so --data will not find it", e);
        }
    }

    private interface Writing {
        void run() throws IOException;
    }
}
