package dev.detent.bench.server;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A peer's rar, made of its released jars and a descriptor that names its classes. */
record PeerArchive(Path libraries, String glob, String main, String factory, String connection, String activation)
        implements Adapter.Archive {
    @Override
    public void write(Path rar, Adapter adapter) throws IOException {
        String declarations = Descriptors.each(
                adapter.properties(),
                (name, value) ->
                        "<config-property><config-property-name>%s</config-property-name><config-property-type>%s</config-property-type></config-property>"
                                .formatted(name, value.getClass().getName()));
        try (FileSystem archive = Descriptors.newArchive(rar);
                DirectoryStream<Path> jars = Files.newDirectoryStream(libraries, glob)) {
            for (Path jar : jars) {
                Files.copy(jar, archive.getPath(jar.getFileName().toString()));
            }
            Descriptors.write(
                    archive.getPath("META-INF", "ra.xml"),
                    Map.of(
                            "adapter", main,
                            "properties", declarations,
                            "managedFactory", adapter.managedFactory(),
                            "factory", factory,
                            "connection", connection,
                            "activation", activation));
        }
    }
}
