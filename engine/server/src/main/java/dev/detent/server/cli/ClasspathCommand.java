package dev.detent.server.cli;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "classpath",
        description = "Print the class path of the JMS client.",
        footer = {"%nExample:", "  java -cp \"$(detent classpath)\" Orders.java"})
final class ClasspathCommand implements Callable<Integer> {
    /** A class from each jar. */
    private static final List<String> ENGINE = List.of(
            "dev.detent.runtime.Engine",
            "dev.detent.core.Broker",
            "dev.detent.admin.DateColumns",
            "dev.detent.store.Log",
            "dev.detent.store.jdbc.JdbcStores",
            "it.unimi.dsi.fastutil.Hash");

    @Option(names = "--embedded", description = "Add the jars that a detent:embedded: URL needs.")
    private boolean embedded;

    @Option(names = "--javax", description = "Print the JMS 2.0 client, for programs that import javax.jms.")
    private boolean javax;

    @Override
    public Integer call() throws ClassNotFoundException, URISyntaxException {
        Path wire = jarOf("dev.detent.wire.Address");
        List<Path> jars = new ArrayList<>();
        if (javax) {
            Path folder = wire.resolveSibling("javax");
            jars.addAll(List.of(folder.resolve("detent-jms-javax.jar"), wire, folder.resolve("javax.jms-api.jar")));
        } else {
            jars.addAll(List.of(jarOf("dev.detent.jms.DetentConnectionFactory"), wire, jarOf("jakarta.jms.Message")));
        }
        if (embedded) {
            for (String member : ENGINE) {
                jars.add(jarOf(member));
            }
        }
        Output.line(jars.stream().map(Path::toString).collect(joining(File.pathSeparator)));
        return Exit.DONE.code;
    }

    private static Path jarOf(String member) throws ClassNotFoundException, URISyntaxException {
        CodeSource jar = Class.forName(member).getProtectionDomain().getCodeSource();
        return Path.of(jar.getLocation().toURI());
    }
}
