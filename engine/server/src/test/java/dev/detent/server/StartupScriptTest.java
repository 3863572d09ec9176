package dev.detent.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With an embedded engine, which starts at the first connection and stops after the last. */
class StartupScriptTest {
    @TempDir
    Path folder;

    @Test
    void canBeAppliedAtEveryStartWithoutLosingAMessage() throws IOException {
        write("""
                DELETE QLOCAL(KEPT)
                DEFINE QLOCAL(KEPT)
                DEFINE QLOCAL(REPLACED) DISTL(NO) REPLACE
                DEFINE SUB(COPY) TOPICSTR('news') DEST(REPLACED)
                DEFINE SUB(WAITING) TOPICSTR('news') REPLACE
                DEFINE SUB(WAITING) TOPICSTR('other') REPLACE
                DISPLAY QLOCAL(ABSENT)
                """);
        try (JMSContext context = start()) {
            context.createProducer()
                    .send(context.createQueue("KEPT"), "sent")
                    .send(context.createTopic("news"), "news");
        }

        try (JMSContext context = start()) {
            assertThat(context.createConsumer(context.createQueue("KEPT")).receiveBodyNoWait(String.class))
                    .isEqualTo("sent");
            assertThat(context.createConsumer(context.createQueue("REPLACED")).receiveBodyNoWait(String.class))
                    .isEqualTo("news");
            assertThat(context.createSharedDurableConsumer(context.createTopic("news"), "WAITING")
                            .receiveBodyNoWait(String.class))
                    .isEqualTo("news");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CLEAR QLOCAL(A)                     | Line 2: A start-up script only
            DELETE QLOCAL(A) PURGE              | Line 2: A start-up script only
            DELETE SUB(S)                       | Line 2: A start-up script only
            MOVE QLOCAL(A) TOQLOCAL(B)          | Line 2: A start-up script only
            RESOLVE INDOUBT(X) ACTION(BACKOUT)  | Line 2: A start-up script only
            RESUME QMGR                         | Line 2: A start-up script only
            DEFINE QLOCAL(B) PUT(DISABLE)       | Syntax error at line 2, column 22
            SET CHLAUTH(*) TYPE(BLOCKADDR)      | Line 2: SET CHLAUTH is not supported
            ALTER QMGR CONNAUTH(LDAP)           | Line 2: CONNAUTH
            """)
    void aFaultInTheTextPreventsTheStartAndChangesNothing(String command, String reason) throws IOException {
        write("DEFINE QLOCAL(A)\n" + command);

        assertThatThrownBy(this::start).isInstanceOf(JMSRuntimeException.class).hasMessageContaining(reason);
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @Test
    void aMissingFilePreventsTheStart() {
        assertThatThrownBy(this::start)
                .isInstanceOf(JMSRuntimeException.class)
                .hasMessageContaining("Cannot read the start-up script");
    }

    private void write(String script) throws IOException {
        Files.writeString(folder.resolve("start.mqsc"), script);
    }

    private JMSContext start() {
        return new DetentConnectionFactory("detent:embedded:" + folder.resolve("data")
                        + "?store.segment-size=1MiB&startup.script=" + folder.resolve("start.mqsc"))
                .createContext();
    }
}
