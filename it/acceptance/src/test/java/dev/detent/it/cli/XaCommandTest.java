package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.wire.BranchId;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.io.IOException;
import java.nio.file.Path;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XaCommandTest {
    private static final BranchId WANTED = BranchId.parse("7:0a:01");
    private static final BranchId UNWANTED = BranchId.parse("7:0b:01");

    @TempDir
    Path folder;

    @Test
    void listsAndDecidesBranchesThatAreInDoubt() throws Exception {
        try (EngineProcess engine = EngineProcess.start(folder);
                XAConnection connection = new DetentConnectionFactory(engine.url()).createXAConnection()) {
            XASession session = connection.createXASession();
            prepareSend(session, WANTED, "wanted");
            prepareSend(session, UNWANTED, "unwanted");
            assertThat(run("status").exitsWith(0).out()).containsPattern("\nINDOUBT +2\n");

            run("xa commit " + WANTED).exitsWith(0);
            run("xa rollback " + UNWANTED).exitsWith(0);

            assertThat(run("xa commit " + UNWANTED).exitsWith(1).err()).contains("is not prepared");
            assertThat(run("xa commit nonsense").exitsWith(1).err()).contains("FORMAT:GLOBAL:QUALIFIER");
            assertThat(run("browse --data data -q q").exitsWith(0).out()).isEqualTo("wanted\n");
            assertThatExceptionOfType(XAException.class)
                    .isThrownBy(() -> session.getXAResource().commit(UNWANTED, false))
                    .matches(e -> e.errorCode == XAException.XA_HEURRB);
            session.getXAResource().forget(UNWANTED);
            assertThat(run("xa list").exitsWith(0).out())
                    .containsPattern(
                            "^XID +STATE +ORIGIN +AGE +SENT +RECEIVED\n" + WANTED + " +HEURISTIC_COMMIT .*\n$");

            run("xa forget " + WANTED).exitsWith(0);
            assertThat(run("xa list").exitsWith(0).out()).doesNotContain(WANTED.toString());
        }
    }

    static void prepareSend(XASession session, BranchId branch, String text) throws Exception {
        XAResource resource = session.getXAResource();
        resource.start(branch, XAResource.TMNOFLAGS);
        session.createProducer(session.createQueue("q")).send(session.createTextMessage(text));
        resource.end(branch, XAResource.TMSUCCESS);
        resource.prepare(branch);
    }

    private Run run(String words) throws IOException {
        return Run.detent(folder, words.split(" "));
    }
}
