package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueueCommandTest {
    @TempDir
    Path folder;

    @Test
    void readsNamesAsAClientDoesAndAttributesInAnyCase() throws Exception {
        run("queue define queue:///Z bothresh=3 BoqName=queue:///failed trigmpri=5")
                .exitsWith(0);

        assertThat(run("queue list").exitsWith(0).out())
                .matches("QUEUE +CURDEPTH +BOTHRESH +BOQNAME +TRIGMPRI\nZ +0 +3 +failed +5\n");
        assertThat(run("queue alter Z colour=red").exitsWith(2).err()).contains("no attribute colour", "BOTHRESH");
    }

    @Test
    void takesAQueueFromDefinitionToDeletion() throws Exception {
        run("queue define orders MAXDEPTH=1 DESCR=a=b").exitsWith(0);
        try (EngineProcess engine = EngineProcess.start(folder);
                Connection connection = engine.connect()) {
            assertThat(run("queue alter orders BOTHRESH=few").exitsWith(1).err())
                    .contains("BOTHRESH must be a number");
            run("queue alter orders BOTHRESH=1 BOQNAME=failed").exitsWith(0);
            assertThat(run("queue list").exitsWith(0).out()).containsPattern("\norders +0 +a=b +1 +1 +failed\n");
            assertThat(run("send --data data -q orders one two").exitsWith(1).err())
                    .contains("MAXDEPTH");

            connection.start();
            try (Session session = connection.createSession(Session.SESSION_TRANSACTED)) {
                assertThat(session.createConsumer(session.createQueue("orders")).receiveNoWait())
                        .isNotNull();
            }
            assertThat(run("status").exitsWith(0).out())
                    .containsPattern(" EXPIRED +DEADLETTERED +CLEARED\n")
                    .containsPattern("\norders +0 .* 0 +1 +0\n");

            assertThat(run("queue delete failed").exitsWith(1).err()).contains("clear it first");
            run("queue clear failed").exitsWith(0);
            run("queue delete failed").exitsWith(0);
            assertThat(run("queue clear failed").exitsWith(1).err()).contains("is not defined");
        }
    }

    @Test
    void doesNotTakeAMistypedFolderForAnEmptyEngine() throws Exception {
        assertThat(run("queue list --data dtaa").exitsWith(3).err()).contains("dtaa is not an engine's data folder");
        assertThat(folder.resolve("dtaa")).doesNotExist();
    }

    @Test
    void leavesAloneAFolderThatAnEmbeddedEngineHas() throws Exception {
        try (DetentConnectionFactory factory =
                new DetentConnectionFactory("detent:embedded:" + folder.resolve("data"))) {
            factory.createConnection().close();

            assertThat(run("queue define orders").exitsWith(4).err()).contains("in use by another engine");
        }
    }

    private Run run(String words) throws IOException {
        return Run.detent(folder, words.split(" "));
    }
}
