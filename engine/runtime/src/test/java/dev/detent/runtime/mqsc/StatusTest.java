package dev.detent.runtime.mqsc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatusTest {
    /** The keys that MQSC shows under other names. */
    private static final Set<String> RENAMED = Set.of("LASTPUT", "LASTGET", "LASTMSG", "TOPIC");

    private Console console;

    @BeforeEach
    void defineObjects() throws IOException {
        console = new Console();
        console.succeeds("""
                DEFINE QLOCAL(Q)
                DEFINE TOPIC(T) TOPICSTR('news') RETAGE(60)
                DEFINE SUB(ANY) TOPICSTR('news/#')
                DEFINE SUB(HOME) TOPICSTR('news/home')
                DEFINE SUB(SPORT) TOPICSTR('sport') DEST(Q) DESTQMGR('detent')
                """);
    }

    @AfterEach
    void stopEngine() {
        console.close();
    }

    @ParameterizedTest
    @CsvSource({"QSTATUS, QUEUE_STATUS, Q", "SBSTATUS, SUBSCRIPTION_STATUS, HOME", "TPSTATUS, TOPIC_STATUS, news"})
    void showsEveryFigureThatTheEngineGives(String noun, Subject subject, String name) throws IOException {
        Set<String> keys = console.engine
                .administrator()
                .execute(AdminCommand.display(subject, name))
                .get(0)
                .keySet();

        String shown = console.succeeds("DISPLAY " + noun + "('" + name + "') ALL");

        assertThat(keys).allMatch(key -> RENAMED.contains(key) || shown.contains(" " + key + "("));
    }

    @Test
    void aMisspeltValueInAConditionIsNotTakenForNoMatch() throws IOException {
        assertThat(console.fails("DISPLAY QLOCAL(*) WHERE(GET EQ DISABLE)"))
                .contains("column 32: expected ENABLED or DISABLED for GET");
        assertThat(console.succeeds("DISPLAY QLOCAL(*) WHERE(GET EQ 'enabled')"))
                .contains("QUEUE(Q)");
        assertThat(console.succeeds("DISPLAY SUB(*) WHERE(SUB EQ HOME)")).contains("SUB(HOME)");
    }

    @Test
    void listsTheSubscriptionsOfATopic() throws IOException {
        assertThat(console.succeeds("DISPLAY TPSTATUS('news/home') TYPE(SUB) SUBID NUMMSGS"))
                .contains("SUB(ANY)", "SUB(HOME)", "NUMMSGS(0)")
                .doesNotContain("SPORT");
        assertThat(console.succeeds("DISPLAY TPSTATUS('news/abroad') TYPE(SUB)"))
                .contains("SUB(ANY)")
                .doesNotContain("HOME");
        assertThat(console.succeeds("DISPLAY TPSTATUS('#') TYPE(SUB)")).contains("SUB(ANY)", "SUB(HOME)", "SUB(SPORT)");
        assertThat(console.fails("DISPLAY TPSTATUS('weather') TYPE(SUB)")).contains("not found");
    }
}
