package dev.detent.bench;

import dev.detent.bench.client.Layout;
import dev.detent.bench.peer.ArtemisBroker.Role;
import dev.detent.bench.process.Database;
import dev.detent.bench.process.Sandbox;
import dev.detent.bench.process.Waits;
import dev.detent.it.fixtures.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One provider's servers, running in a {@link Layout}. */
final class Servers {
    private static final List<String> MEMBERS = List.of("a", "b", "c");
    private static final String LINK = """
            DEFINE QLOCAL(FAR) USAGE(XMITQ)
            DEFINE QREMOTE('%1$s') RNAME('%1$s') RQMNAME(FAR) XMITQ(FAR)
            DEFINE CHANNEL(NEAR.TO.FAR) CHLTYPE(SDR) CONNAME('127.0.0.1(%2$d)') XMITQ(FAR) SSLCIPH('%3$s')
            START CHANNEL(NEAR.TO.FAR)
            """;
    private static final String LINK_END = """
            DEFINE QLOCAL('%s')
            DEFINE CHANNEL(NEAR.TO.FAR) CHLTYPE(RCVR)
            """;

    private final Provider provider;
    private final Layout layout;
    private final TlsSetup tls;
    private final Checkout checkout;
    private final List<String> flags;
    private final Sandbox sandbox;

    /** Those that producers may use. */
    private final List<Broker> brokers = new ArrayList<>();

    /** Those that consumers use, if they are others. */
    private final List<Broker> far = new ArrayList<>();

    private final Map<String, Supplier<Duration>> cpuTimes = new LinkedHashMap<>();

    Servers(Provider provider, Layout layout, TlsSetup tls, Checkout checkout, List<String> flags, Sandbox sandbox)
            throws IOException, InterruptedException, TimeoutException {
        this.provider = provider;
        this.layout = layout;
        this.tls = tls;
        this.checkout = checkout;
        this.flags = flags;
        this.sandbox = sandbox;
        boolean detent = provider == Provider.DETENT;
        switch (layout) {
            case SINGLE, TLS, WITH_SERVER -> brokers.add(start("broker"));
            case EMBEDDED, MEMORY -> {}
            case DATABASE -> startOnDatabase(List.of("broker"));
            case SHARED_DATABASE -> startOnDatabase(MEMBERS.subList(0, 2));
            case REPLICATED -> {
                if (detent) {
                    startRaftGroup();
                } else {
                    startArtemisPair();
                }
            }
            case LINKED -> {
                if (detent) {
                    startLink();
                } else {
                    startArtemisBridge();
                }
            }
        }
    }

    List<Broker> brokers() {
        return brokers;
    }

    String producersUrl() {
        return urlOf(brokers);
    }

    String consumersUrl() {
        return urlOf(far.isEmpty() ? brokers : far);
    }

    /** Of each server, by its role. */
    Map<String, Supplier<Duration>> cpuTimes() {
        return cpuTimes;
    }

    /** An Artemis primary carries on alone, and faster, if it has no backup. */
    void requireInSync() {
        if (layout == Layout.REPLICATED && provider != Provider.DETENT && !isInSync()) {
            throw new IllegalStateException(provider + "'s backup is not in sync");
        }
    }

    private boolean isInSync() {
        try {
            return Boolean.parseBoolean(brokers.get(0).jvm().ask("in sync?", Broker.START_LIMIT));
        } catch (IOException | InterruptedException | TimeoutException e) {
            throw new IllegalStateException(provider + "'s primary does not answer", e);
        }
    }

    private void startOnDatabase(List<String> roles) throws IOException, InterruptedException, TimeoutException {
        Database database = new Database(sandbox);
        cpuTimes.put("database", database::cpuTime);
        for (String role : roles) {
            String[] options = switch (provider) {
                case DETENT ->
                    Stream.concat(Stream.of("name=" + role), database.settings())
                            .toArray(String[]::new);
                case ARTEMIS, ARTEMIS_AIO -> new String[] {Role.ON_DATABASE.name(), database.url()};
                case CLASSIC -> new String[] {database.url()};
            };
            brokers.add(start(role, options));
        }
    }

    private void startRaftGroup() throws IOException, InterruptedException, TimeoutException {
        String secret = "store.raft.secret=" + UUID.randomUUID();
        StringJoiner peers = new StringJoiner(",", "store.raft.peers=", "");
        for (String member : MEMBERS) {
            peers.add(member + "@127.0.0.1:" + Ports.reserve());
        }
        for (String member : MEMBERS) {
            brokers.add(
                    start(member, "name=" + member, "store=raft", "store.raft.id=" + member, peers.toString(), secret));
        }
    }

    private void startArtemisPair() throws IOException, InterruptedException, TimeoutException {
        int backupPort = Ports.reserve();
        Broker primary = start("primary", Role.PRIMARY.name(), Integer.toString(backupPort));
        brokers.add(primary);
        // A backup does not listen.
        broker("backup", backupPort, Role.BACKUP.name(), Integer.toString(primary.port))
                .launch();
        Waits.until("the backup to be in sync", Broker.START_LIMIT, Broker.START_PAUSE, this::isInSync);
    }

    private void startLink() throws IOException, InterruptedException, TimeoutException {
        Broker end = start("far", "name=FAR", script(LINK_END.formatted(Layout.FORWARDED)));
        far.add(end);
        brokers.add(start("near", "name=NEAR", script(LINK.formatted(Layout.FORWARDED, end.port, tls.cipher()))));
    }

    private void startArtemisBridge() throws IOException, InterruptedException, TimeoutException {
        Broker end = start("far", Role.BRIDGE_END.name());
        far.add(end);
        brokers.add(start("near", Role.BRIDGE.name(), Integer.toString(end.port)));
    }

    private String script(String commands) throws IOException {
        return "startup.script=" + Files.writeString(Files.createTempFile(sandbox.folder(), "", ".mqsc"), commands);
    }

    private Broker start(String role, String... options) throws IOException, InterruptedException, TimeoutException {
        Broker broker = broker(role, Ports.reserve(), options);
        broker.start();
        return broker;
    }

    private Broker broker(String role, int port, String... options) throws IOException {
        Path data = Files.createDirectory(sandbox.folder().resolve(provider + "-" + role));
        List<String> all = new ArrayList<>(List.of(options));
        all.addAll(tls.settings());
        ProcessBuilder command = provider.broker(checkout, data, port, flags, all);
        Broker broker = new Broker(provider, role, data, port, command, sandbox);
        cpuTimes.put(role, () -> broker.jvm().cpuTime());
        return broker;
    }

    private String urlOf(List<Broker> ends) {
        if (layout.isEmbedded()) {
            return "detent:embedded:"
                    + (layout == Layout.MEMORY ? "memory" : sandbox.folder().resolve("embedded"));
        }
        return tls.url(provider.url(ends.stream().mapToInt(end -> end.port).toArray()));
    }
}
