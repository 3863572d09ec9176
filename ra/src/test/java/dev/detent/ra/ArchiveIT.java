package dev.detent.ra;

import static dev.detent.ra.Beans.configure;
import static java.lang.reflect.Proxy.newProxyInstance;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.authority.Authority;
import dev.detent.it.fixtures.Ports;
import dev.detent.server.RunningEngine;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.resource.spi.ManagedConnectionFactory;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.ResourceAdapterAssociation;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.management.ObjectName;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Deploys the built archive as a server does: in a class loader that sees only the JDK and Jakarta's interfaces. */
@Timeout(600)
class ArchiveIT {
    private static final Path RAR = Path.of("target/detent.rar");
    private static final String RATIS = "dev.detent.shaded.ratis.util.";
    private static final Logger QUIET = Logger.getLogger("dev.detent");

    private static final ClassLoader SERVER = new ClassLoader(ClassLoader.getPlatformClassLoader()) {
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!name.startsWith("jakarta.")) {
                throw new ClassNotFoundException(name);
            }
            return Class.forName(name);
        }
    };

    @TempDir
    static Path unpacked;

    @TempDir
    Path data;

    @BeforeAll
    static void unpack() throws IOException {
        QUIET.setLevel(Level.WARNING);
        try (ZipFile rar = new ZipFile(RAR.toFile())) {
            Files.copy(rar.getInputStream(rar.getEntry("detent-ra.jar")), jar());
        }
    }

    @Test
    void itHoldsOnlyClassesOfItsOwnPackages() throws IOException {
        assertThat(files(RAR)).containsExactlyInAnyOrder("META-INF/MANIFEST.MF", "META-INF/ra.xml", "detent-ra.jar");
        assertThat(files(jar()))
                .contains("dev/detent/shaded/io/netty/channel/Channel.class")
                .noneMatch(name -> name.endsWith(".class") && !name.startsWith("dev/detent/"))
                .noneMatch(name -> name.contains("/cli/") || name.contains("picocli") || name.endsWith(".so"));
    }

    @Test
    void aHundredRedeploymentsLeaveNothingBehind() throws Exception {
        List<Reference<ClassLoader>> loaders = new ArrayList<>();
        try (Socket unused = new Socket()) {
            unused.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)); // It refuses connections.
            for (int round = 0; round < 100; round++) {
                loaders.add(deployAndUndeploy(round % 4, unused.getLocalPort()));

                assertThat(Thread.getAllStackTraces().keySet())
                        .noneMatch(thread -> thread.getName().startsWith("detent"));
                assertThat(ManagementFactory.getPlatformMBeanServer().queryNames(new ObjectName("dev.detent:*"), null))
                        .isEmpty();
            }
        }
        awaitCollected(loaders);
    }

    @Test
    void aHostedEngineServesItsConsoleAndApiAndLeavesNothingBehind() throws Exception {
        Reference<ClassLoader> loader = useHttp();

        await().atMost(Duration.ofSeconds(30))
                .until(() -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().startsWith("detent")));
        awaitCollected(List.of(loader));
    }

    @Test
    void pooledConnectionsDoNotKeepTheApplicationThatMadeThem() throws Exception {
        try (URLClassLoader rar = loader(jar())) {
            ResourceAdapter adapter = start(rar, hosted(), "port=0");
            try {
                Pool inProcess = pool(rar, adapter);
                Pool remote = pool(rar, adapter, "url=" + byName());

                awaitCollected(List.of(runApplication(inProcess), runApplication(remote)));
                assertThat(remote.free).hasSize(1);
            } finally {
                adapter.stop();
            }
        }
    }

    @Test
    void threeServersFormARaftGroupThatOutlivesOneAndLeavesNothingBehind() throws Exception {
        awaitCollected(List.of(runRaftGroup("")));
    }

    @Test
    void soDoTheyOverTls() throws Exception {
        Authority authority = Authority.create("CN=Test authority");
        Path own = authority.server("CN=member", List.of("127.0.0.1")).writeBoth(data.resolve("own.pem"));
        Path trust = authority.own().writeCertificate(data.resolve("ca.pem"));

        awaitCollected(List.of(runRaftGroup("&store.create=true&tls.certificate=" + own + "&tls.trust=" + trust)));
    }

    /** Ratis sets a timer when a member that has fallen behind takes a snapshot. */
    @Test
    void aTimerOfRatisRunsAndLeavesNothingBehind() throws Exception {
        awaitCollected(List.of(runRatisTimer()));
    }

    private static Reference<ClassLoader> runRatisTimer() throws Exception {
        try (URLClassLoader rar = loader(jar())) {
            Class<?> timers = rar.loadClass(RATIS + "TimeoutExecutor");
            Class<?> duration = rar.loadClass(RATIS + "TimeDuration");
            Class<?> task = rar.loadClass(RATIS + "function.CheckedRunnable");
            Object timer = timers.getMethod("getInstance").invoke(null);
            Object atOnce = duration.getField("ZERO").get(null);
            Method idleTime = timer.getClass().getDeclaredMethod("setGracePeriod", duration);
            idleTime.setAccessible(true);
            idleTime.invoke(timer, atOnce);

            CompletableFuture<Boolean> ran = new CompletableFuture<>();
            Object run = newProxyInstance(rar, new Class<?>[] {task}, (proxy, method, arguments) -> ran.complete(true));
            Consumer<Throwable> failed = ran::completeExceptionally;
            timers.getMethod("onTimeout", duration, task, Consumer.class).invoke(timer, atOnce, run, failed);

            assertThat(ran.get()).isTrue();
            return new WeakReference<>(rar);
        }
    }

    private Reference<ClassLoader> useHttp() throws Exception {
        int port = Ports.reserve();
        try (URLClassLoader rar = loader(jar())) {
            ResourceAdapter adapter = start(rar, hosted() + "&http.port=" + port, "port=0");
            try {
                assertThat(overHttp("/", "")).contains("<script");
                assertThat(overHttp("/api/v1/messages", "{\"queue\":\"q\",\"text\":\"hello\"}"))
                        .contains("ID:");
                assertThat(overHttp("/api/v1/messages?queue=q&text=hello", "")).contains("\"size\":5");
            } finally {
                adapter.stop();
            }
            return new WeakReference<>(rar);
        }
    }

    private String overHttp(String path, String body) throws IOException {
        RunningEngine engine = RunningEngine.read(data);
        URLConnection http = URI.create(engine.httpUrl() + path).toURL().openConnection(Proxy.NO_PROXY);
        http.setRequestProperty("Authorization", "Bearer " + engine.token());
        http.setRequestProperty("Content-Type", "application/json");
        http.setDoOutput(!body.isEmpty());
        if (!body.isEmpty()) {
            http.getOutputStream().write(body.getBytes(UTF_8));
        }
        try (InputStream answer = http.getInputStream()) {
            return new String(answer.readAllBytes(), UTF_8);
        }
    }

    /** The members share a class loader, as copies of the adapter in one server can. */
    private Reference<ClassLoader> runRaftGroup(String options) throws Exception {
        List<String> peers = new ArrayList<>();
        for (int member = 0; member < 3; member++) {
            peers.add("m" + member + "@127.0.0.1:" + Ports.reserve());
        }
        List<ResourceAdapter> adapters = new ArrayList<>();
        try (URLClassLoader rar = loader(jar())) {
            try {
                for (int member = 0; member < 3; member++) {
                    String url = "url=detent:embedded:" + data.resolve("m" + member) + "?name=m" + member
                            + "&store=raft&store.raft.id=m" + member + "&store.raft.peers=" + String.join(",", peers)
                            + "&store.raft.secret=the-secret-of-this-test" + options;
                    adapters.add(start(rar, url, "trmLinger=60s"));
                }
                for (ResourceAdapter adapter : adapters) {
                    runApplication(pool(rar, adapter));
                }
                // The member with the least ID founds a group, and is the first to be active.
                adapters.remove(0).stop();
                runApplication(pool(rar, adapters.get(0)));
            } finally {
                adapters.forEach(ResourceAdapter::stop);
            }
            return new WeakReference<>(rar);
        }
    }

    private Reference<ClassLoader> deployAndUndeploy(int kind, int deadPort) throws Exception {
        try (URLClassLoader rar = loader(jar())) {
            ResourceAdapter adapter = switch (kind) {
                case 0 -> start(rar, hosted(), "port=0");
                case 1 -> start(rar, hosted());
                default -> start(rar, "url=detent://localhost:" + deadPort, "trmLinger=" + (kind == 2 ? "0" : "10ms"));
            };
            try {
                Pool pool = kind == 0 ? pool(rar, adapter, "url=" + byName()) : pool(rar, adapter);
                if (kind < 2) {
                    runApplication(pool);
                    pool.factory.createConnection().start(); // Left open.
                } else {
                    assertThatThrownBy(pool.factory::createConnection).isInstanceOf(JMSException.class);
                }
            } finally {
                adapter.stop();
            }
            return new WeakReference<>(rar);
        }
    }

    @SuppressWarnings("unchecked")
    private static Reference<ClassLoader> runApplication(Pool pool) throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try (URLClassLoader application = loader(Path.of("target/test-classes"))) {
            thread.setContextClassLoader(application);
            Predicate<ConnectionFactory> code = (Predicate<ConnectionFactory>) make(application, "Application");
            assertThat(code.test(pool.factory)).isTrue();
            return new WeakReference<>(application);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private String hosted() {
        return "url=detent:embedded:" + data + "?store.segment-size=64KiB";
    }

    /** A host's name takes a look-up, and that a thread. */
    private String byName() throws IOException {
        return RunningEngine.read(data).url().replace("127.0.0.1", "localhost");
    }

    private static ResourceAdapter start(ClassLoader rar, String... properties) throws Exception {
        ResourceAdapter adapter = (ResourceAdapter) configure(make(rar, "DetentResourceAdapter"), properties);
        configure(adapter, "objectMessagePackages=dev.detent.ra").start(Beans.CONTEXT);
        return adapter;
    }

    private static Pool pool(ClassLoader rar, ResourceAdapter adapter, String... properties) throws Exception {
        Object factory = configure(make(rar, "outbound.DetentManagedConnectionFactory"), properties);
        ((ResourceAdapterAssociation) factory).setResourceAdapter(adapter);
        return new Pool((ManagedConnectionFactory) factory);
    }

    private static Object make(ClassLoader loader, String name) throws ReflectiveOperationException {
        return loader.loadClass("dev.detent.ra." + name).getConstructor().newInstance();
    }

    private static void awaitCollected(List<Reference<ClassLoader>> loaders) {
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            System.gc();
            assertThat(loaders).filteredOn(loader -> !loader.refersTo(null)).isEmpty();
        });
    }

    private static URLClassLoader loader(Path classes) throws IOException {
        return new URLClassLoader(new URL[] {classes.toUri().toURL()}, SERVER);
    }

    private static Path jar() {
        return unpacked.resolve("detent-ra.jar");
    }

    private static List<String> files(Path archive) throws IOException {
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            return zip.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(ZipEntry::getName)
                    .toList();
        }
    }
}
