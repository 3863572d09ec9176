package dev.detent.it.databases;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** PostgreSQL with its default settings, so with syncs on. Its user is a superuser. */
public final class Postgres extends DatabaseServer {
    /** It refuses to run as root. */
    private static final String ACCOUNT = "postgres";

    private static final Path DEBIAN_VERSIONS = Path.of("/usr/lib/postgresql");

    private Postgres(Path parent) throws IOException {
        super(parent, "postgres");
    }

    public static Postgres start() throws IOException {
        return start(Path.of(System.getProperty("java.io.tmpdir")));
    }

    /** Keeps the data in a new folder of the parent. Under root, other accounts must be able to pass through that. */
    public static Postgres start(Path parent) throws IOException {
        Postgres server = new Postgres(parent);
        server.install();
        return server;
    }

    @Override
    public String url(int through) {
        return "jdbc:postgresql://127.0.0.1:" + through + "/postgres";
    }

    @Override
    List<String> installation() throws IOException {
        Path passwordFile = Files.writeString(folder.resolve("password"), password());
        if (isRoot()) {
            var account = folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(ACCOUNT);
            Files.setOwner(folder, account);
            Files.setOwner(passwordFile, account);
        }
        return program(
                "initdb",
                "--no-sync",
                "--locale=C",
                "--encoding=UTF8",
                "--auth=scram-sha-256",
                "--username=" + user(),
                "--pwfile=" + passwordFile);
    }

    @Override
    List<String> command() throws IOException {
        return program(
                "postgres",
                "-h",
                "127.0.0.1",
                "-p",
                Integer.toString(port()),
                "-c",
                "unix_socket_directories=",
                "-c",
                "max_connections=200");
    }

    @Override
    String stopSignal() {
        return "INT";
    }

    private List<String> program(String name, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        if (isRoot()) {
            command.addAll(List.of("setpriv", "--reuid=" + ACCOUNT, "--regid=" + ACCOUNT, "--clear-groups"));
        }
        try (Stream<Path> versions =
                Files.isDirectory(DEBIAN_VERSIONS) ? Files.list(DEBIAN_VERSIONS) : Stream.empty()) {
            command.add(find(
                    name, versions.sorted(Comparator.reverseOrder()).map(home -> home.resolve("bin")), "postgresql"));
        }
        command.addAll(List.of("-D", folder.resolve("data").toString()));
        command.addAll(List.of(arguments));
        return command;
    }
}
