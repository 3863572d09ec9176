package dev.detent.it.bridge;

import dev.detent.bench.peer.ArtemisBroker;
import dev.detent.bench.peer.ClassicBroker;
import dev.detent.it.fixtures.Run;
import jakarta.jms.ConnectionFactory;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Another provider: how to start its broker, and how a test and the bridge reach it. */
enum Peer {
    /** Through a bean that can stand still at a step of a commit. */
    ARTEMIS {
        @Override
        Run start(Path folder, int port) throws IOException {
            return Run.java(
                    folder, ArtemisBroker.class, folder.resolve("artemis").toString(), "" + port, "NIO");
        }

        @Override
        ConnectionFactory factory(String url) {
            return new org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory(url);
        }

        @Override
        String section(String url) {
            String jars = Pattern.compile(File.pathSeparator)
                    .splitAsStream(System.getProperty("java.class.path"))
                    .filter(entry -> Files.exists(Path.of(entry)))
                    .collect(Collectors.joining(", "));
            return """
                    jars = %s
                    factory = %s
                    factory.brokerURL = %s
                    """.formatted(jars, SteppedFactory.class.getName(), url);
        }
    },

    /** Through JNDI, with the client of version 5, which knows only javax.jms. */
    CLASSIC {
        @Override
        Run start(Path folder, int port) throws IOException {
            return Run.java(
                    folder, ClassicBroker.class, folder.resolve("classic").toString(), "" + port);
        }

        @Override
        ConnectionFactory factory(String url) {
            var factory = new org.apache.activemq.ActiveMQConnectionFactory(url + "?jms.watchTopicAdvisories=false");
            factory.setTrustAllPackages(true);
            return factory;
        }

        @Override
        String section(String url) {
            return """
                    jars = %s/*
                    factory = jndi:XAConnectionFactory
                    jndi.java.naming.factory.initial = org.apache.activemq.jndi.ActiveMQInitialContextFactory
                    jndi.java.naming.provider.url = %s
                    jndi.xa = true
                    factory.trustAllPackages = true
                    factory.watchTopicAdvisories = false
                    """.formatted(Path.of("target/javax-client").toAbsolutePath(), url);
        }
    };

    abstract Run start(Path folder, int port) throws IOException;

    abstract ConnectionFactory factory(String url);

    abstract String section(String url);
}
