package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeadLettersCommandTest extends CommandFixture {
    @Test
    void listsAndSendsBackByIdBySelectorAndAll() throws Exception {
        administer(Verb.DEFINE, Subject.QUEUE, "failed", Map.of());
        administer(Verb.ALTER, Subject.ENGINE, "", Map.of("DEADQ", "failed"));
        for (String queue : new String[] {"orders", "scans", "gone"}) {
            administer(Verb.DEFINE, Subject.QUEUE, queue, Map.of("BOTHRESH", "1"));
        }
        String large = "x".repeat(3_000_000);
        String scan = poison("scans", large);
        String first = poison("orders", "one");
        poison("orders", "two");
        poison("gone", "orphan");
        administer(Verb.DELETE, Subject.QUEUE, "gone", Map.of());

        assertThat(run("dead-letters list").exitsWith(0).out())
                .matches("ID +AGE +SIZE +ORIGIN +REASON\n" + scan + " +\\S+s +3000000 +queue scans +Its delivery .*\n"
                        + first + " +\\S+s +3 +queue orders .*\n.*\n.*queue gone.*\n");
        assertThat(run("dead-letters redrive " + first).exitsWith(0).out()).isEqualTo("Moved 1 and skipped 0.\n");
        assertThat(textsOn("orders")).containsExactly("one");
        assertThat(run("dead-letters redrive " + first).exitsWith(5).err()).contains("does not have " + first);

        run("dead-letters redrive -q failed -s", "JMS_Detent_DeadLetterOrigin = 'queue orders'")
                .exitsWith(0);
        assertThat(textsOn("orders")).containsExactly("one", "two");

        assertThat(run("dead-letters redrive --all").exitsWith(5).out()).isEqualTo("Moved 1 and skipped 1.\n");
        assertThat(textsOn("scans").get(0).equals(large)).isTrue();
        assertThat(textsOn("failed")).containsExactly("orphan");
    }

    @Test
    void movesNothingUnlessItIsClearWhat() throws Exception {
        assertThat(run("dead-letters redrive").exitsWith(2).err()).contains("--all");
        assertThat(run("dead-letters redrive -s", "").exitsWith(2).err()).contains("selector is empty");
        assertThat(run("dead-letters redrive", "x' OR 'a'='a").exitsWith(2).err())
                .contains("not a message ID");
        assertThat(run("dead-letters list -q tpyo").exitsWith(1).err()).contains("no local queue tpyo");
    }

    private String poison(String queue, String text) throws JMSException {
        String id = send(queue, session.createTextMessage(text)).getJMSMessageID();
        try (Session failing = connection.createSession(Session.SESSION_TRANSACTED)) {
            assertThat(failing.createConsumer(failing.createQueue(queue)).receive(60_000))
                    .isNotNull();
            failing.rollback();
        }
        return id;
    }
}
