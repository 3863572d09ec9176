package dev.detent.bench.process;

import dev.detent.it.databases.Postgres;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.Stream;

/** A PostgreSQL server that ends with its sandbox. */
public final class Database {
    private final Postgres server;
    private final ProcessHandle process;

    public Database(Sandbox sandbox) throws IOException {
        // Under root it runs as another account, which must be able to pass through.
        sandbox.folder().toFile().setExecutable(true, false);
        server = Postgres.start(sandbox.folder());
        process = ProcessHandle.of(server.pid()).orElseThrow();
        sandbox.adopt(process);
    }

    /** With the login, which is made for this server alone. */
    public String url() {
        return server.url() + "?user=" + server.user() + "&password=" + server.password();
    }

    /** Detent's settings for a store here, as {@code name=value}. */
    public Stream<String> settings() {
        return server.settings().entrySet().stream().map(setting -> setting.getKey() + "=" + setting.getValue());
    }

    /** Of the processes that are running now. Those of pooled connections outlast a round. */
    public Duration cpuTime() {
        return Stream.concat(Stream.of(process), process.descendants())
                .flatMap(each -> each.info().totalCpuDuration().stream())
                .reduce(Duration.ZERO, Duration::plus);
    }
}
