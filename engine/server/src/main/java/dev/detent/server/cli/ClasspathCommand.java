package dev.detent.server.cli;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.wire.Address;
import jakarta.jms.ConnectionFactory;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "classpath",
        description = "Print the class path of the JMS client.",
        footer = {"%nExample:", "  java -cp \"$(detent classpath)\" Orders.java"})
final class ClasspathCommand implements Callable<Integer> {
    @Override
    public Integer call() throws URISyntaxException {
        StringJoiner path = new StringJoiner(File.pathSeparator);
        for (Class<?> member : List.of(DetentConnectionFactory.class, Address.class, ConnectionFactory.class)) {
            path.add(Path.of(member.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString());
        }
        Output.line(path.toString());
        return Exit.DONE.code;
    }
}
