package dev.detent.bench.server;

import static dev.detent.bench.server.WildFly.CONCURRENCY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A provider's resource adapter, with the properties of the adapter itself and of the bean's activation. */
public record Adapter(
        Archive archive, String managedFactory, Map<String, Object> properties, Map<String, Object> activation) {
    /** Makes the rar. */
    interface Archive {
        void write(Path rar, Adapter adapter) throws IOException;
    }

    public static Adapter detent(Path built, String url) {
        return new Adapter(
                (rar, adapter) -> Files.copy(built, rar),
                "dev.detent.ra.outbound.DetentManagedConnectionFactory",
                Map.of("url", url),
                Map.of("maxConcurrency", CONCURRENCY));
    }

    public static Adapter artemis(Path libraries, int port) {
        String ra = "org.apache.activemq.artemis.ra.";
        return new Adapter(
                new PeerArchive(
                        libraries,
                        "{artemis-,netty-,commons-,jctools,jgroups}*",
                        ra + "ActiveMQResourceAdapter",
                        ra + "ActiveMQRAConnectionFactoryImpl",
                        ra + "ActiveMQRASessionFactoryImpl",
                        ra + "inflow.ActiveMQActivationSpec"),
                ra + "ActiveMQRAManagedConnectionFactory",
                Map.of(
                        "ConnectorClassName",
                        "org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnectorFactory",
                        "ConnectionParameters",
                        "host=127.0.0.1;port=" + port + ";useEpoll=true",
                        "ConfirmationWindowSize",
                        1 << 20,
                        "CacheDestinations",
                        true),
                Map.of("maxSession", CONCURRENCY, "useJNDI", false));
    }

    public static Adapter classic(Path libraries, String url) {
        String ra = "org.apache.activemq.ra.";
        return new Adapter(
                new PeerArchive(
                        libraries,
                        "{activemq-,hawtbuf}*",
                        ra + "ActiveMQResourceAdapter",
                        ra + "ActiveMQConnectionFactory",
                        ra + "ManagedConnectionProxy",
                        ra + "ActiveMQActivationSpec"),
                ra + "ActiveMQManagedConnectionFactory",
                Map.of("ServerUrl", url, "UseInboundSession", true),
                Map.of("maxSessions", CONCURRENCY, "maxMessagesPerSessions", 50));
    }
}
