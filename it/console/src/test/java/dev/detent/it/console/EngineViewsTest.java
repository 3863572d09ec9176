package dev.detent.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Ports;
import dev.detent.runtime.Condition;
import dev.detent.wire.AdminCommand.Subject;
import jakarta.jms.JMSContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

class EngineViewsTest extends ConsoleFixture {
    @Test
    void curesAFindingAndStopsALink() throws Exception {
        Site paris = startSite("PARIS", Map.of());
        paris.mqsc("DEFINE QLOCAL(ORDERS)", "DEFINE CHANNEL(TO.PARIS) CHLTYPE(RCVR)");
        site.mqsc(
                "DEFINE QLOCAL(PARIS) USAGE(XMITQ)",
                "DEFINE QREMOTE(ORDERS) RNAME(ORDERS) RQMNAME(PARIS)",
                "DEFINE CHANNEL(TO.PARIS) CHLTYPE(SDR) XMITQ(PARIS) CONNAME('127.0.0.1(%d)')"
                        .formatted(paris.server().port()));
        send("ORDERS", "across");
        site.mqsc("SUSPEND QMGR");
        open("");
        page.shows(".banner", "This engine is quiesc");
        page.click("Run");
        page.shows("dialog", "RESUME QMGR");
        page.confirm("Run this command?");
        page.showsExactly(".bar .badge", "Ready");
        page.showsExactly(".finding .badge", "Stalled link");
        page.clickOn(By.cssSelector(".finding summary"));
        page.shows(".finding", "Stalled link", "START CHANNEL");
        page.click("Run");
        page.confirm("Run this command?");
        Page.patiently().untilAsserted(() -> assertThat(paris.texts("ORDERS")).containsExactly("across"));

        // The findings that advise a DISPLAY take long to provoke.
        page.script("""
                const fetched = window.fetch;
                const remedy = [{ advice: 'Look.', commands: ['DISPLAY CHANNEL(TO.PARIS) XMITQ'] }];
                const findings = [{ kind: 'POLLING', headline: 'It polls.', evidence: [], remedy }];
                window.fetch = async (url, options) =>
                  (url.endsWith('findings') ? Response.json({ findings }) : fetched(url, options));""");
        page.go("definitions");
        page.shows("tr", "Remote", "ORDERS at PARIS");
        page.go("");
        page.click("Show");
        page.shows("dialog .body", "XMITQ(PARIS)");
        page.go("links");
        page.shows("tr", "TO.PARIS", "Running");
        page.click("Stop");
        page.confirm("Stop TO.PARIS?");
        Page.patiently()
                .untilAsserted(() -> assertThat(
                                site.display(Subject.CHANNEL_STATUS, "TO.PARIS").get(0))
                        .containsEntry("STATUS", "STOPPED"));
    }

    @Test
    void decidesTransactionsInDoubt() throws Exception {
        site.prepare("orders", "kept");
        open("transactions");
        page.click("Commit");
        page.shows("dialog", "delivers 1 sent message");
        page.confirm("Commit this branch?");
        page.click("Forget");
        page.confirm("Forget this branch?");
        page.shows(".empty", "Nothing is in doubt");

        site.prepare("orders", "dropped");
        page.go("");
        page.click("Transactions");
        page.click("Roll back");
        page.confirm("Roll back this branch?");
        page.shows("tr", "Heuristic rollback");
        assertThat(site.texts("orders")).containsExactly("kept");
    }

    @Test
    void publishesDisconnectsAndUnsubscribes() throws Exception {
        JMSContext jms = site.connect("ticker");
        var subscriber = jms.createSharedDurableConsumer(jms.createTopic("prices/gold"), "gold-watch");
        jms.createConsumer(jms.createQueue("orders"), "region = 'north'");
        open("topics");
        page.clickInRow("prices/gold", "Publish");
        page.fill("Text", "2400");
        page.confirm("Publish a message");
        assertThat(subscriber.receiveBody(String.class, 40_000)).isEqualTo("2400");

        page.go("consumers");
        page.shows("tr", "orders", "ticker", "region = 'north'");
        page.go("connections");
        page.clickInRow("ticker", "Disconnect");
        page.confirm("Close connection");
        page.shows(".empty", "No connections");
        assertThat(site.display(Subject.QUEUE_HANDLE, "orders")).isEmpty();

        page.go("topics");
        page.click("prices/gold");
        page.clickInRow("gold-watch", "Delete");
        page.confirm("Delete the subscription gold-watch?");
        assertThat(site.display(Subject.SUBSCRIPTION, "*")).isEmpty();

        page.go("audit?kind=Changes");
        page.shows("tr", "token", "gold-watch", "Done");
        page.go("settings");
        page.fill("Filter settings", "london");
        page.shows("tbody tr", rows -> assertThat(rows).anyMatch(row -> row.matches("name\\s+LONDON.*name in --set")));
        assertThat(page.texts("tbody tr")).noneMatch(row -> row.contains("http.port"));
    }

    @Test
    void handsOverAndThenSaysThatItIsAStandby() throws Exception {
        expectFailedCalls();
        String peers = "a@127.0.0.1:%d,b@127.0.0.1:%d,c@127.0.0.1:%d"
                .formatted(Ports.reserve(), Ports.reserve(), Ports.reserve());
        String secret = UUID.randomUUID().toString();
        List<Site> group = new ArrayList<>();
        for (String id : List.of("a", "b", "c")) {
            group.add(startSite(
                    id,
                    Map.of(
                            "name",
                            "GROUP",
                            "store",
                            "raft",
                            "store.raft.peers",
                            peers,
                            "store.raft.id",
                            id,
                            "store.raft.secret",
                            secret,
                            "store.raft.election-timeout",
                            "60s")));
        }
        site = Page.patiently()
                .until(() -> group.stream().filter(EngineViewsTest::isActive).findAny(), Optional::isPresent)
                .orElseThrow();
        open("failover");
        page.shows(
                "tbody .badge", roles -> assertThat(roles).containsExactlyInAnyOrder("Active", "Standby", "Standby"));
        page.click("Hand over");
        page.confirm("Hand over to");

        Page.patiently().until(() -> group.stream().anyMatch(member -> member != site && isActive(member)));
        page.shows(".banner", "This engine is a standby");
        page.go("queues");
        page.shows(".empty", "This engine is a standby");
        page.click("the group");
        page.shows("tbody tr", rows -> assertThat(rows).hasSize(3));
    }

    private static boolean isActive(Site member) {
        return member.server().engine().condition() == Condition.READY;
    }
}
