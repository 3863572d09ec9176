package dev.detent.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.Server;
import dev.detent.server.http.Callers;
import dev.detent.server.http.CrossSiteGuard;
import dev.detent.server.http.HttpPort;
import dev.detent.server.http.Routes;
import dev.detent.server.json.JsonOutput;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Settings;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** An engine with the API on a port that the system picks, and on a clock that the test moves. */
final class Site implements AutoCloseable {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final Server server;
    final Routes routes;
    final int port;

    /** What passes with each reading of the clock. */
    volatile Duration tick = Duration.ZERO;

    private final AtomicLong now = new AtomicLong();
    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final HttpPort http;

    Site(Path data) throws IOException {
        this(data, Map.of());
    }

    Site(Path data, Map<String, String> more) throws IOException {
        Map<String, String> settings =
                new HashMap<>(Map.of("port", "0", "http.port", "0", "store.segment-size", "4MiB"));
        settings.putAll(more);
        server = Server.start(data, Settings.of(settings, "the test"));
        Callers callers = new Callers(server::engine, this::nanoTime);
        routes = new Routes(callers, "/dev/detent/server/api/files");
        Api.addTo(routes, callers, server::engine, "QM1", this::nanoTime);
        http = new HttpPort(routes, new CrossSiteGuard(List.of("Proxy.example")));
        Channel listener = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        http.accept(channel);
                    }
                })
                .bind("127.0.0.1", 0)
                .syncUninterruptibly()
                .channel();
        port = ((InetSocketAddress) listener.localAddress()).getPort();
    }

    void advance(Duration time) {
        now.addAndGet(time.toNanos());
    }

    DetentConnectionFactory factory() {
        return new DetentConnectionFactory(server.url());
    }

    String token() {
        return "Bearer " + server.engine().adminToken();
    }

    /** As the holder of the token, with the query's names and values in turn. */
    Answer get(String route, Object... query) {
        return send(token(), "GET", withQuery(route, query), null);
    }

    Answer post(String route, Object body) {
        return send(token(), "POST", route, body);
    }

    Answer command(String verb, String subject, String name, Map<String, ?> attributes) {
        return post("commands", Map.of("verb", verb, "subject", subject, "name", name, "attributes", attributes));
    }

    String define(String queue) {
        command("DEFINE", "QUEUE", queue, Map.of()).ok();
        return queue;
    }

    /** Their numbers start at 10,000, so that they are in order. */
    void defineMany(String prefix, int count) throws IOException {
        server.engine()
                .administrator()
                .executeAll(IntStream.range(10_000, 10_000 + count)
                        .mapToObj(i -> new AdminCommand(
                                AdminCommand.Verb.DEFINE, AdminCommand.Subject.QUEUE, prefix + i, Map.of()))
                        .toList());
    }

    /** Returns the message's ID. */
    String put(String queue, String text) {
        return post("messages", Map.of("queue", queue, "text", text)).ok().text("id");
    }

    /** A body that is a string goes as it is, but with double quotes for single ones. */
    Answer send(String authorization, String method, String route, Object body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + port + (route.startsWith("/") ? "" : Api.ROOT) + route))
                .timeout(Duration.ofMinutes(1))
                .method(method, body == null ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(bytesOf(body)));
        if (body != null) {
            request.header("Content-Type", "application/json");
        }
        if (authorization != null) {
            request.header("Authorization", authorization);
        }
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        try {
            return new Answer(CLIENT.send(request.build(), BodyHandlers.ofByteArray()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static String basic(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    static String withQuery(String route, Object... query) {
        StringBuilder uri = new StringBuilder(route);
        for (int i = 0; i < query.length; i += 2) {
            uri.append(i == 0 ? '?' : '&').append(query[i]).append('=');
            uri.append(URLEncoder.encode(query[i + 1].toString(), UTF_8));
        }
        return uri.toString();
    }

    @Override
    public void close() {
        server.close();
        http.close();
        loop.shutdownGracefully(0, 1, SECONDS).syncUninterruptibly();
    }

    private static byte[] bytesOf(Object body) {
        return body instanceof String text ? text.replace('\'', '"').getBytes(UTF_8) : JsonOutput.bytesOf(body);
    }

    private long nanoTime() {
        return now.addAndGet(tick.toNanos());
    }
}
