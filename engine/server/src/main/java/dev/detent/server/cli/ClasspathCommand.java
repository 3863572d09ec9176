package dev.detent.server.cli;

import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "classpath",
        description = "Print the class path of the JMS client.",
        footer = {"%nExample:", "  java -cp \"$(detent classpath)\" Orders.java"})
final class ClasspathCommand implements Callable<Integer> {
    /** A class from each jar. */
    private static final List<String> CLIENT =
            List.of("dev.detent.jms.DetentConnectionFactory", "dev.detent.wire.Address", "jakarta.jms.Message");

    private static final List<String> ENGINE = List.of(
            "dev.detent.runtime.Engine",
            "dev.detent.core.Broker",
            "dev.detent.admin.Moments",
            "dev.detent.store.Log",
            "it.unimi.dsi.fastutil.Hash");

    @Option(names = "--embedded", description = "Add the jars that a detent:embedded: URL needs.")
    private boolean embedded;

    @Override
    public Integer call() throws ClassNotFoundException, URISyntaxException {
        List<String> members = new ArrayList<>(CLIENT);
        if (embedded) {
            members.addAll(ENGINE);
        }
        StringJoiner path = new StringJoiner(File.pathSeparator);
        for (String member : members) {
            CodeSource jar = Class.forName(member).getProtectionDomain().getCodeSource();
            path.add(Path.of(jar.getLocation().toURI()).toString());
        }
        Output.line(path.toString());
        return Exit.DONE.code;
    }
}
