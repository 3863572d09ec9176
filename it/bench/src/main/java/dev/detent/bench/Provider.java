package dev.detent.bench;

import static java.util.stream.Collectors.joining;

import dev.detent.bench.client.Scenario;
import dev.detent.bench.peer.ArtemisBroker;
import dev.detent.bench.peer.ClassicBroker;
import dev.detent.bench.process.Jvm;
import dev.detent.bench.server.Adapter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What differs between the providers: how to start the broker, and how to reach it. */
enum Provider {
    DETENT,
    ARTEMIS,
    ARTEMIS_AIO,
    CLASSIC;

    boolean runsHere(Checkout checkout) {
        if (this != ARTEMIS_AIO) {
            return true;
        }
        try {
            System.load(checkout.libaio().toString());
            return true;
        } catch (UnsatisfiedLinkError e) {
            return false;
        }
    }

    boolean supports(Scenario scenario) {
        return switch (scenario) {
            case ASYNC_SEND, DURABLE_16_RAFT, LINK -> this != CLASSIC;
            case DURABLE_16_JDBC -> this != ARTEMIS_AIO;
            default -> true;
        };
    }

    /** The options are Detent's settings, or the last arguments of a peer's main class. */
    ProcessBuilder broker(Checkout checkout, Path data, int port, List<String> flags, List<String> options) {
        String folder = data.toString();
        String portText = Integer.toString(port);
        ProcessBuilder command = switch (this) {
            case DETENT -> checkout.engine(data, port, flags);
            case ARTEMIS -> Jvm.command(flags, Jvm.CLASS_PATH, ArtemisBroker.class, folder, portText, "NIO");
            case ARTEMIS_AIO -> {
                String library = "-Djava.library.path=" + checkout.libaio().getParent();
                List<String> all =
                        Stream.concat(Stream.of(library), flags.stream()).toList();
                yield Jvm.command(all, Jvm.CLASS_PATH, ArtemisBroker.class, folder, portText, "ASYNCIO");
            }
            case CLASSIC -> Jvm.command(flags, Jvm.CLASS_PATH, ClassicBroker.class, folder, portText);
        };
        options.forEach(
                option -> command.command().addAll(this == DETENT ? List.of("--set", option) : List.of(option)));
        return command;
    }

    /** A connection factory with a constructor that takes {@link #url}. */
    String factoryClass() {
        return switch (this) {
            case DETENT -> "dev.detent.jms.DetentConnectionFactory";
            case ARTEMIS, ARTEMIS_AIO -> "org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory";
            case CLASSIC -> "org.apache.activemq.ActiveMQConnectionFactory";
        };
    }

    String xaFactoryClass() {
        return this == CLASSIC ? "org.apache.activemq.ActiveMQXAConnectionFactory" : factoryClass();
    }

    /** Only Detent takes several ports. */
    String url(int... ports) {
        String address =
                IntStream.of(ports).mapToObj(port -> "127.0.0.1:" + port).collect(joining(",", "://", ""));
        return switch (this) {
            // A group listens before it has chosen its active engine.
            case DETENT -> "detent" + address + "?sib.trm.linger=60";
            case ARTEMIS, ARTEMIS_AIO -> "tcp" + address + "?confirmationWindowSize=1048576&useEpoll=true";
            // With advisories off, a client that watched them would take every temporary queue for deleted.
            case CLASSIC -> "tcp" + address + "?jms.watchTopicAdvisories=false";
        };
    }

    Adapter adapter(Checkout checkout, int port, String url) {
        return switch (this) {
            case DETENT -> Adapter.detent(checkout.rar(), url);
            case ARTEMIS, ARTEMIS_AIO -> Adapter.artemis(checkout.libraries(), port);
            case CLASSIC -> Adapter.classic(checkout.libraries(), url);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
