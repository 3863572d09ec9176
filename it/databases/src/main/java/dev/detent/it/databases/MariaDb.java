package dev.detent.it.databases;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** MariaDB with its default settings, but for a smaller redo log. Its user has all rights. */
public final class MariaDb extends DatabaseServer {
    private MariaDb() throws IOException {
        super(Path.of(System.getProperty("java.io.tmpdir")), "mariadb");
    }

    public static MariaDb start() throws IOException {
        MariaDb server = new MariaDb();
        server.install();
        return server;
    }

    @Override
    public String url(int through) {
        return "jdbc:mariadb://127.0.0.1:" + through + "/detent";
    }

    @Override
    List<String> installation() throws IOException {
        Files.writeString(folder.resolve("init.sql"), """
                CREATE DATABASE IF NOT EXISTS detent;
                GRANT ALL ON *.* TO '%s'@'127.0.0.1' IDENTIFIED BY '%s';
                """.formatted(user(), password()));
        return program("mariadb-install-db", "--skip-test-db", "--skip-name-resolve");
    }

    @Override
    List<String> command() throws IOException {
        return program(
                "mariadbd",
                "--bind-address=127.0.0.1",
                "--port=" + port(),
                "--socket=" + folder.resolve("socket"),
                "--skip-name-resolve",
                "--init-file=" + folder.resolve("init.sql"));
    }

    @Override
    String stopSignal() {
        return "TERM";
    }

    private List<String> program(String name, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                find(name, Stream.of(Path.of("/usr/sbin")), "mariadb-server-core and mariadb-client-core"),
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--innodb-log-file-size=16M"));
        if (isRoot()) {
            command.add("--user=root");
        }
        command.addAll(List.of(arguments));
        return command;
    }
}
