package dev.detent.it.servers.site;

import static dev.detent.it.servers.site.Site.LOOPBACK;
import static dev.detent.it.servers.site.Site.PATIENCE;
import static dev.detent.it.servers.site.Site.patiently;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.detent.it.fixtures.Ports;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;

/** A server's process and its applications. Whatever it prints is in {@code console.log}. */
public abstract class AppServer {
    /** For JVMs that are gone before optimised code could repay its cost. */
    static final String SHORT_LIVED = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

    /** Liberty verifies the adapter's classes. The other servers would only spend the time on their own. */
    static final String UNVERIFIED = "-Xverify:none";

    final Path home;
    final Path folder;
    final Page page;
    final int httpPort = Ports.reserve();

    private final int debugPort = Ports.reserve();
    private final Path console;
    /** Kept, because a signal that ends a server's script leaves its JVM no descendant of this one. */
    private final Set<ProcessHandle> started = ConcurrentHashMap.newKeySet();

    private Process process;

    AppServer(Path home, Path folder, Page page) {
        this.home = home;
        this.folder = folder;
        this.page = page;
        console = folder.resolve("console.log");
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
    }

    /** Configures the server as its page says, and starts it. */
    abstract void install() throws Exception;

    /** Returns once the server and its applications have started. */
    public abstract void start() throws Exception;

    /** Fails with the server's own words if it refuses the application. */
    abstract void deploy(Path application) throws Exception;

    abstract void undeploy(Path application) throws Exception;

    /** The descriptors, by file name, that bind these message-driven beans to the adapter. */
    abstract Map<String, String> beanBindings(List<String> beans);

    /** The descriptors, by file name, that a web module needs for its resource references. */
    Map<String, String> referenceBindings() {
        return Map.of();
    }

    /** The descriptors, by file name, that a module needs if it defines factories or destinations. */
    Map<String, String> definitionBindings() {
        return Map.of();
    }

    /** If so, a bean that the adapter refuses cannot fail its application's deployment. */
    public boolean startsBeansAfterTheirApplication() {
        return false;
    }

    public final void deploy(Archive<?> archive) throws Exception {
        Path file = folder.resolve(archive.getName());
        archive.as(ZipExporter.class).exportTo(file.toFile(), true);
        deploy(file);
    }

    public final void undeploy(Archive<?> archive) throws Exception {
        undeploy(folder.resolve(archive.getName()));
    }

    /** Ends every process that this JVM has started, with SIGKILL. */
    public final void kill() {
        noteProcesses();
        started.forEach(ProcessHandle::destroyForcibly);
        // An orphan that nobody reaps counts as alive, but has no command any more.
        patiently("the server's end")
                .pollInSameThread()
                .until(() -> started.stream()
                        .allMatch(ended -> ended.info().command().isEmpty()));
        started.clear();
    }

    public final Debugger debugger() throws Exception {
        return new Debugger(debugPort);
    }

    /** Runs an operation of an application's {@link dev.detent.it.servers.app.Console}, and returns its answer. */
    public final String call(String application, String operation) throws Exception {
        return get(httpPort, application + "/console/" + operation);
    }

    /** Returns a source of all that the server prints from now on. */
    public final Callable<String> tail() throws IOException {
        int start = printed().length();
        return () -> printed().substring(start);
    }

    final List<String> jvmOptions() {
        String debugger = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=" + LOOPBACK + ":" + debugPort;
        String memory = "-Xms768m -Xmx768m -XX:MetaspaceSize=256m -XX:ReservedCodeCacheSize=128m";
        String patience = "-Ddetent.connect.timeout=" + PATIENCE.toSeconds();
        return List.of(String.join(" ", SHORT_LIVED, debugger, memory, patience).split(" "));
    }

    /** Starts the server, and waits until it prints {@code ready}. */
    final void launch(ProcessBuilder command, String ready) throws IOException {
        Callable<String> printed = tail();
        process = spawn(command);
        until("the server's start", () -> printed.call().contains(ready));
        noteProcesses();
    }

    /** Runs one of the server's tools to its end, and returns what was printed meanwhile. */
    final String run(ProcessBuilder command) throws Exception {
        Callable<String> printed = tail();
        Process tool = spawn(command);
        if (!tool.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS) || tool.exitValue() != 0) {
            throw new IOException(command.command() + " failed:\n" + printed.call());
        }
        return printed.call();
    }

    final void until(String awaited, Callable<Boolean> condition) {
        patiently(awaited + " (see " + console + ")")
                .failFast("The server has ended: see " + console, () -> !process.isAlive())
                .until(condition);
    }

    static String nameOf(Archive<?> archive) {
        return nameOf(Path.of(archive.getName()));
    }

    static String nameOf(Path application) {
        return application.getFileName().toString().replaceFirst("\\.[ew]ar$", "");
    }

    /** Repeats a descriptor's element for the manual's example bean, once for each of {@code beans}. */
    static String forEachBean(String descriptor, String element, List<String> beans) {
        return Pattern.compile("(?s)<" + element + "[ >].*</" + element + ">")
                .matcher(descriptor)
                .replaceFirst(example -> beans.stream()
                        .map(bean -> example.group().replace("OrderBean", bean))
                        .collect(joining()));
    }

    static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        try (Stream<Path> tree = Files.walk(from)) {
            for (Path path : tree.toList()) {
                Files.copy(path, to.resolve(from.relativize(path)));
            }
        }
    }

    static String get(int port, String path) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + LOOPBACK + ":" + port + "/" + path))
                .version(HttpClient.Version.HTTP_1_1)
                .header("X-Requested-By", "detent") // Payara's administration asks for it.
                .timeout(PATIENCE)
                .build();
        HttpResponse<String> response = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IOException(path + " failed with " + response.statusCode() + ": " + response.body());
        }
        return response.body();
    }

    private void noteProcesses() {
        ProcessHandle.current().descendants().forEach(started::add);
    }

    private Process spawn(ProcessBuilder command) throws IOException {
        String java = System.getProperty("java.home");
        command.environment().putAll(Map.of("JAVA_HOME", java, "AS_JAVA", java));
        command.environment()
                .putAll(Map.of("DETENT_PASSWORD", Engine.PASSWORD, "AUDIT_PASSWORD", Engine.AUDIT_PASSWORD));
        return command.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(console.toFile()))
                .start();
    }

    public final String printed() throws IOException {
        return Files.exists(console) ? Files.readString(console, ISO_8859_1) : "";
    }
}
