package dev.detent.distribution;

import static java.util.Comparator.reverseOrder;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Gathers what a checkout has built. The arguments are the checkout, Maven's local repository and the target. */
public final class Stage {
    private final Path checkout;
    private final Path target;

    private Stage(Path checkout, Path target) {
        this.checkout = checkout;
        this.target = target;
    }

    public static void main(String[] args) throws IOException {
        new Stage(Path.of(args[0]), Path.of(args[2])).fill(Path.of(args[1]));
    }

    static void copy(Path file, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        Files.copy(file, to);
    }

    private void fill(Path localRepository) throws IOException {
        empty();
        List<Path> server = jarsOf("engine/server/target/detent-server.jar");
        List<Path> bridge = jarsOf("bridge/target/detent-bridge.jar");
        bridge.removeAll(server);
        copyAll(server, "lib");
        copyAll(bridge, "lib/bridge");
        Path javax = checkout.resolve("engine/server/target/lib/javax");
        copyAll(List.of(javax.resolve("detent-jms-javax.jar"), javax.resolve("javax.jms-api.jar")), "lib/javax");
        copyAll(
                List.of(checkout.resolve("ra/target/detent.rar"), checkout.resolve("javax/ra/target/detent-javax.rar")),
                "adapter");
        MavenRepository.write(checkout, target.resolve("maven"));

        Notices notices = new Notices(localRepository);
        for (Path jar : Stream.concat(server.stream(), bridge.stream()).toList()) {
            notices.add(jar);
        }
        String api = Pom.read(checkout.resolve("pom.xml")).text("//dependency[artifactId='javax.jms-api']/version");
        notices.add(Pom.place(localRepository, "javax.jms", "javax.jms-api", api)
                .resolveSibling("javax.jms-api-" + api + ".jar"));
        Files.writeString(target.resolve("THIRD-PARTY.txt"), notices.toString());
    }

    /** A program's jar, and those that it needs. */
    private List<Path> jarsOf(String program) throws IOException {
        Path jar = checkout.resolve(program).toRealPath();
        List<Path> jars = new ArrayList<>(List.of(jar));
        for (String needed :
                Files.readString(jar.resolveSibling("class-path.txt")).split(File.pathSeparator, -1)) {
            jars.add(Path.of(needed).toRealPath());
        }
        return jars;
    }

    private void copyAll(List<Path> files, String folder) throws IOException {
        for (Path file : files) {
            copy(file, target.resolve(folder).resolve(file.getFileName()));
        }
    }

    private void empty() throws IOException {
        try (Stream<Path> old = Files.walk(Files.createDirectories(target))) {
            for (Path path : old.sorted(reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
