package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Session;
import org.junit.jupiter.api.Test;

class DiagnoseCommandTest extends CommandFixture {
    @Test
    void findsAClientThatPollsUntilTheStatisticsAreReset() throws Exception {
        assertThat(run("diagnose --data data").exitsWith(0).out()).isEqualTo("No findings.\n");
        try (JMSContext poller =
                new DetentConnectionFactory(server.url() + "?application.name=poller").createContext()) {
            JMSConsumer consumer = poller.createConsumer(poller.createQueue("q"));
            for (int i = 0; i < 1000; i++) {
                assertThat(consumer.receiveNoWait()).isNull();
            }
            assertThat(consumer.receive(5)).isNull();
        }

        assertThat(run("diagnose --data data").exitsWith(8).out())
                .startsWith("POLLING: The application 'poller' polls the queue 'q'.\n")
                .contains("1,001 empty gets", "\n        DISPLAY SELSTATS('q')");
        assertThat(run("stats --data data --reset").exitsWith(0).out())
                .containsPattern("\nq +1001 +1001 ")
                .containsPattern("\npoller +1001 ");
        run("diagnose --data data").exitsWith(0);
    }

    @Test
    void explainsAMessageAndNamesItsHolderAfterItsProgram() throws Exception {
        String id = send("q", session.createTextMessage("x")).getJMSMessageID();
        assertThat(run("explain --data data q", id).exitsWith(0).out()).startsWith("The queue has no consumer.\n");

        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        transacted.createConsumer(session.createQueue("q")).receive();
        assertThat(run("explain --data data q", id).exitsWith(0).out())
                .contains("held by connection", "not yet committed")
                .doesNotContain("(unnamed)");
        transacted.commit();

        run("explain --data data q", id).exitsWith(5);
        assertThat(run("explain --data data none", id).exitsWith(1).err()).contains("no queue none");
        assertThat(run("explain --data data q 17").exitsWith(2).err()).contains("48");
    }
}
