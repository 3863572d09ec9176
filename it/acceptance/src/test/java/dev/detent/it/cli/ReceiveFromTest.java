package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReceiveFromTest extends CommandFixture {
    private static final String RECEIVE = "receive --data data --topic rows";

    @Test
    void itCatchesUpAndSaysHowToGoOnEvenWhenInterrupted() throws Exception {
        administer(Verb.DEFINE, Subject.TOPIC, "ROWS", Map.of("TOPICSTR", "rows", "RETAGE", "3600"));
        for (String text : List.of("a", "b", "c")) {
            session.createProducer(session.createTopic("rows")).send(session.createTextMessage(text));
        }

        Run first = run(RECEIVE + " --headers --from", "2020-01-31 09:30").exitsWith(0);
        String position = first.err().strip().replace("To go on after the last message, use --from ", "");
        Run rest = run(RECEIVE + " --follow --from", position);
        rest.awaitOutput("c\n");
        rest.terminate().exitsWith(143);

        assertThat(first.out())
                .contains("# JMS_Detent_Position: " + position + "\n")
                .endsWith("\na\n");
        assertThat(rest.out()).isEqualTo("b\nc\n");
        assertThat(rest.err()).contains("use --from P").doesNotContain(position);
    }

    @Test
    void aStartThatCannotWorkIsExplained() throws Exception {
        assertThat(run("receive --data data --queue rows --from oldest")
                        .exitsWith(2)
                        .err())
                .contains("--from needs --topic");
        assertThat(run(RECEIVE + " --from soon").exitsWith(2).err()).contains("from=soon is not a start");
        assertThat(run(RECEIVE + " --from oldest").exitsWith(1).err()).contains("RETAGE");
    }
}
