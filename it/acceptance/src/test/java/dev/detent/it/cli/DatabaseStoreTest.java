package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.databases.Postgres;
import dev.detent.it.fixtures.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseStoreTest {
    @TempDir
    Path folder;

    private final List<Run> runs = new ArrayList<>();

    @AfterEach
    void stopAll() {
        runs.forEach(Run::kill);
    }

    @Test
    @Tag("system")
    void messagesMoveFromFilesIntoTablesThatADbaMadeAndBack() throws Exception {
        Run files = start("--data files");
        run("send --data files --queue orders first").exitsWith(0);
        files.terminate().exitsWith(0);

        try (Postgres server = Postgres.start()) {
            try (Connection dba = server.connect();
                    Statement statement = dba.createStatement()) {
                statement.execute("CREATE SCHEMA mq; CREATE USER engine PASSWORD 'hunter2'");
                statement.execute(
                        run("ddl postgresql --table-prefix mq.d_").exitsWith(0).out());
                statement.execute("GRANT USAGE ON SCHEMA mq TO engine;"
                        + " GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA mq TO engine");
            }
            String store = "--data member --set store=jdbc --set store.jdbc.table-prefix=mq.d_ --set store.jdbc.url="
                    + server.url() + "?user=engine&password=hunter2";
            run("restore files " + store).exitsWith(0);
            assertThat(run("restore files " + store).exitsWith(1).err()).contains("There is already a store");

            Run member = start(store);
            run("release --data member").exitsWith(0);
            run("send --data member --queue orders second").exitsWith(0);
            run("backup --data member copy").exitsWith(0);
            member.terminate().exitsWith(0);
            assertThat(member.out() + member.err()).doesNotContain("hunter2");
        }

        run("restore copy --data again").exitsWith(0);
        start("--data again");
        run("release --data again").exitsWith(0);
        assertThat(run("receive --data again --queue orders --count 2")
                        .exitsWith(0)
                        .out()
                        .lines())
                .containsExactly("first", "second");
    }

    @Test
    void ddlRefusesAPrefixThatIsNotAName() throws Exception {
        Run refused = run("ddl db2 --table-prefix a;b").exitsWith(2);
        assertThat(refused.err()).contains("must be a letter");
        assertThat(refused.out()).isEmpty();
    }

    private Run start(String options) throws IOException {
        Run engine = run("start --port 0 --http-port 0 " + options);
        engine.awaitOutput(" is ready at ");
        return engine;
    }

    private Run run(String words) throws IOException {
        Run run = Run.detent(folder, words.split(" "));
        runs.add(run);
        return run;
    }
}
