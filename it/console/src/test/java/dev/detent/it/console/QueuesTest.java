package dev.detent.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QueuesTest extends ConsoleFixture {
    @Test
    void definesAltersAndDeletesAQueue() throws Exception {
        expectFailedCalls();
        open("queues");
        page.click("Define a queue");
        page.fill("Name", "orders");
        page.fill("MAXDEPTH", "many");
        page.click("Define");
        page.shows("dialog .notice", "MAXDEPTH");
        page.fill("MAXDEPTH", "500");
        page.confirm("Define a queue");
        page.shows(".figures", "of at most 500");
        send("orders", "a", "b");

        page.click("Alter");
        page.fill("PUT", "DISABLED");
        site.mqsc("ALTER QLOCAL('orders') BOTHRESH(3)");
        page.confirm("Alter orders");
        assertThat(site.display(Subject.QUEUE, "orders").get(0))
                .containsAllEntriesOf(Map.of("PUT", "DISABLED", "MAXDEPTH", "500", "BOTHRESH", "3"));
        page.click("Attributes");
        page.shows("tr", "BOTHRESH", "3", "Not default");

        page.click("Delete queue");
        page.shows("dialog", "This discards its 2 messages");
        page.confirm("Delete the queue orders?");
        assertThat(site.display(Subject.QUEUE, "orders")).isEmpty();
        page.shows("h1", "Queues");
        page.driver.navigate().back();
        page.shows(".empty", "Not found");
    }

    @Test
    void saysWhereASortedListingEnds() throws Exception {
        defineQueues(20_001);
        open("queues?offset=20000");
        page.shows(".pager", "19,951–20,000 of 20,001. A sorted listing ends here");
    }

    @Test
    void pagesFiltersAndSortsTenThousandQueues() throws Exception {
        defineQueues(10_000);
        send("q7777", "a", "b");
        open("queues");
        page.shows(".pager", "1–50 of 10,000");
        assertThat(page.texts("tbody tr")).hasSize(50);

        page.click("Next");
        page.shows("tbody tr:first-child", "q0050");
        page.click("Depth");
        page.shows("tbody tr:first-child", "q7777");
        page.fill("Filter queues", "Q777");
        page.shows(".pager", "1–10 of 10");

        page.click("q7777");
        page.shows("h1", "q7777");
        page.driver.navigate().back();
        page.shows(".pager", "1–10 of 10");
        page.driver.navigate().refresh();
        page.shows(".pager", "1–10 of 10");
        page.shows("tbody tr:first-child", "q7777");
        page.click("With messages");
        page.showsExactly("tbody a", "q7777");
    }

    private void defineQueues(int count) throws Exception {
        site.server()
                .engine()
                .administrator()
                .executeAll(IntStream.range(0, count)
                        .mapToObj(i -> new AdminCommand(Verb.DEFINE, Subject.QUEUE, "q%04d".formatted(i), Map.of()))
                        .toList());
    }
}
