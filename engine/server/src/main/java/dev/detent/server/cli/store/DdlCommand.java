package dev.detent.server.cli.store;

import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Output;
import dev.detent.store.jdbc.sql.Dialect;
import dev.detent.store.jdbc.sql.Tables;
import dev.detent.wire.settings.Registry;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ddl",
        description = "Print the SQL that makes the tables of store=jdbc.",
        footer = {"%nExample:", "  detent ddl postgresql --table-prefix mq.detent_ | psql"})
public final class DdlCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DATABASE", description = "One of ${COMPLETION-CANDIDATES}.")
    private Dialect database = Dialect.POSTGRESQL;

    @Option(names = "--table-prefix", paramLabel = "PREFIX", description = "As in the setting store.jdbc.table-prefix.")
    private String prefix = Registry.JDBC_TABLE_PREFIX.defaultValue();

    @Override
    public Integer call() {
        new Tables(prefix).ddl(database).lines().forEach(Output::line);
        return Exit.DONE.code;
    }
}
