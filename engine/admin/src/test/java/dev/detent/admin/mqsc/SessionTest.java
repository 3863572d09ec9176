package dev.detent.admin.mqsc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.admin.mqsc.syntax.ScriptLines;
import dev.detent.wire.AdminCommand;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SessionTest {
    @Test
    void echoesAnswersAndSumsUp() {
        assertThat(Recorder.run("""
                * Queues
                DEFINE QLOCAL(A) +
                \tDISTL(NO)
                ALTER QLOCAL(A) DISTL(YES) NPMCLASS(HIGH)
                REFRESH SECURITY(*)
                DEFINE QLOCAL(B) GET(NEVER)
                END
                """).out).hasToString("""
                       : * Queues
                     1 : DEFINE QLOCAL(A) +
                       :  DISTL(NO)
                AMQ8006I: Detent queue created.
                     2 : ALTER QLOCAL(A) DISTL(YES) NPMCLASS(HIGH)
                AMQ8008I: Detent queue changed.
                DTN0002E: Line 4: NPMCLASS other than NORMAL is not supported, and is left out. \
                Non-persistent messages are lost at a restart. Send them as persistent.
                     3 : REFRESH SECURITY(*)
                DTN0004I: Nothing to do. A change to a user or a right holds at once.
                     4 : DEFINE QLOCAL(B) GET(NEVER)
                AMQ8405I: Syntax error at line 6, column 22: expected ENABLED or DISABLED for GET.
                       : END
                DTN0005I: Accepted, and of no consequence in Detent: DISTL, REFRESH SECURITY.
                4 MQSC commands read.
                One command has a syntax error.
                One valid MQSC command could not be processed.
                """);
    }

    @Test
    void sendsALongScriptInFewExchangesAndInOrder() {
        List<String> names = IntStream.range(0, 2000).mapToObj(i -> "Q" + i).toList();
        Recorder run = Recorder.run(
                names.stream().map(name -> "DEFINE QLOCAL(" + name + ")\n").collect(joining()));

        assertThat(run.commands).extracting(AdminCommand::name).isEqualTo(names);
        assertThat(run.exchanges).isEqualTo(4);
        assertThat(run.out).contains("  2000 : DEFINE QLOCAL(Q1999)\nAMQ8006I");
    }

    @Test
    void answersAllThatItHasBeforeItWaitsForMore() throws IOException {
        Recorder recorder = new Recorder();
        Iterator<String> pieces =
                List.of("DEF QL(A)\r", "\nDEF QL(B)\nDEF Q", "L(C)\n").iterator();
        List<Long> answersAtEachWait = new ArrayList<>();
        Reader slow = new Reader() {
            @Override
            public int read(char[] into, int offset, int length) {
                answersAtEachWait.add(recorder.out
                        .toString()
                        .lines()
                        .filter(line -> line.startsWith("AMQ8006I"))
                        .count());
                if (!pieces.hasNext()) {
                    return -1;
                }
                String piece = pieces.next();
                piece.getChars(0, piece.length(), into, offset);
                return piece.length();
            }

            @Override
            public void close() {}
        };

        recorder.session().run(new ScriptLines(slow));

        assertThat(answersAtEachWait).containsExactly(0L, 1L, 2L, 3L);
    }

    @Test
    void stopsAtALineWithoutEndAfterRunningWhatCameBefore() {
        Recorder recorder = new Recorder();
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return 'x';
            }
        };
        InputStream script = new SequenceInputStream(new ByteArrayInputStream("DEF QL(A)\n".getBytes(UTF_8)), endless);

        assertThatThrownBy(() -> recorder.session().run(ScriptLines.of(script, UTF_8)))
                .hasMessageContaining("Line 2 takes a command past 262144 characters");
        assertThat(recorder.out).endsWith("queue created.\n");
    }

    @Test
    void namesTheLinesThatALostEngineLeavesInDoubt() {
        Session session = new Session(
                commands -> {
                    throw new IOException("Connection reset");
                },
                text -> {},
                true);

        assertThatThrownBy(() -> session.run(new ScriptLines(new StringReader("* x\nDEF QL(A)\nDEF QL(B)\n* y\n"))))
                .hasMessageContainingAll("lines 2 to 3", "may or may not", "Connection reset");
    }

    @Test
    void checksWithoutAnEngine() throws IOException {
        StringBuilder out = new StringBuilder();
        String script = "DEFINE QLOCAL(A) CLUSTER(C)\nDISPLAY QLOCAL(B)\n";

        assertThat(new Session(null, out::append, false).run(new ScriptLines(new StringReader(script))))
                .isFalse();
        assertThat(out).startsWith("DTN0002E: Line 1: CLUSTER").contains("2 MQSC commands read.");
    }

    @Test
    void keepsSecretsAndTerminalCommandsOutOfTheOutput() {
        Recorder run = Recorder.run("""
                DEFINE AUTHINFO(A) ldappwd ('hun)''+
                   ter2') DESCR('seen')
                ALTER QMGR KEYRPWD(hunter2)
                * \u001B[2J
                DEFINE QLOCAL('a\u202Eb')
                """);

        assertThat(run.out)
                .doesNotContain("hun", "ter2", "\u001B", "\u202E")
                .contains("ldappwd (********) DESCR('seen')", "\\u001b[2J", "'a\\u202eb'");
    }

    @Test
    void runsOneCommandForACallerAndRefusesTwo() throws IOException {
        Recorder engine = new Recorder();

        assertThat(Mqsc.run(engine, "CLEAR QL(A)\nCLEAR QL(B)").outcome()).isEqualTo(Outcome.SYNTAX_ERROR);
        assertThat(Mqsc.run(engine, "clear ql(c)").text()).isEqualTo("AMQ8022I: Detent queue cleared.");
        assertThat(engine.commands).extracting(AdminCommand::name).containsExactly("C");
    }
}
