package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Mark;
import dev.detent.wire.frame.Request;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StatisticsTest extends DiagnosisFixture {
    @Test
    void eachGetIsCountedByItsQueueItsApplicationAndTheShapeOfItsSelector() {
        fill(10, i -> note(QUEUE).with("n", i));
        Caller billing = application("billing");
        get(billing, QUEUE, "n = 3");
        get(billing, QUEUE, "n=77");
        get(billing, QUEUE, "n > 8");
        get(billing, QUEUE, null);

        Map<String, String> expected = figures(
                "GETS=4 VALIDGETS=3 EMPTYGETS=1 DESTRUCTIVE=4 BROWSING=0 NEXT=1 SPECIFIC=3 INDEXED=2 SCANNED=1 EXAMINED=11 SKIPPED=8 OPENS=4 WAITED=5000 MAXWAIT=5000");
        assertThat(row(Subject.QUEUE_STATISTICS, "orders"))
                .containsAllEntriesOf(expected)
                .containsEntry("PUTS", "10");
        assertThat(row(Subject.APPLICATION_STATISTICS, "billing"))
                .containsAllEntriesOf(expected)
                .containsAllEntriesOf(figures("CONNECTS=1 CONNS=1 PUTS=0"));
        assertThat(caller.administer(AdminCommand.display(Subject.SELECTOR_STATISTICS, "orders")))
                .extracting(row -> row.get("APPLTAG") + "/" + row.get("SELECTOR") + "/" + row.get("GETS"))
                .containsExactly("billing/n = ?/2", "billing/n > ?/1", "billing//1");
    }

    @Test
    void whatWasFetchedAheadAndNeverSeenIsNoGet() {
        fill(10, i -> note(QUEUE));
        Caller billing = application("billing");
        billing.consume(QUEUE);
        billing.tell(new Request.Acknowledge(new Mark(0, 2)));
        billing.tell(new Request.GiveBack(new Mark(0, 2)));
        billing.grant(3);
        billing.wire.cut();
        machine.settle();

        assertThat(row(Subject.QUEUE_STATISTICS, "orders"))
                .containsAllEntriesOf(figures("GETS=2 GIVENBACK=8 EXAMINED=13"));
    }

    @Test
    void browsingIsCountedApart() {
        fill(3, i -> note(QUEUE).with("n", i));
        browse("orders");
        browse("orders", "n > 5");

        assertThat(row(Subject.QUEUE_STATISTICS, "orders"))
                .containsAllEntriesOf(figures("BROWSING=4 DESTRUCTIVE=0 VALIDGETS=3 EMPTYGETS=1 SKIPPED=3"));
    }

    @Test
    void recentFiguresAgeAndTotalsStayUntilAReset() throws IOException {
        get(caller, QUEUE, null);
        machine.pass(MINUTE);
        get(caller, QUEUE, null);
        assertThat(row(Subject.QUEUE_STATISTICS, "orders")).containsAllEntriesOf(figures("GETS=2 RECENTGETS=2"));
        machine.pass(MINUTE);
        assertThat(row(Subject.QUEUE_STATISTICS, "orders")).containsAllEntriesOf(figures("GETS=2 RECENTGETS=1"));
        machine.pass(MINUTE);
        get(caller, QUEUE, null);
        assertThat(row(Subject.QUEUE_STATISTICS, "orders")).containsAllEntriesOf(figures("GETS=3 RECENTGETS=1"));

        assertThat(mqsc("RESET GETSTATS('orders')")).contains("EMPTYGETS(3)");
        assertThat(mqsc("DISPLAY GETSTATS('orders')")).contains("GETS(0)");
        assertThat(mqsc("RESET APSTATS(*)")).contains("APPLTAG((unnamed))", "EMPTYGETS(3)");
    }

    @Test
    void anApplicationsNameIsTamedAndShownWithItsConnectionAndHandles() throws IOException {
        application("a\nb" + "c".repeat(500)).consume(QUEUE);

        assertThat(row(Subject.QUEUE_HANDLE, "orders").get("APPLTAG"))
                .startsWith("a?bc")
                .hasSize(128);
        assertThat(mqsc("DISPLAY CONN(*) APPLTAG")).contains("APPLTAG(a?bc");
    }

    private static Map<String, String> figures(String pairs) {
        return command(Verb.DISPLAY, Subject.QUEUE, "", pairs.split(" ")).attributes();
    }
}
