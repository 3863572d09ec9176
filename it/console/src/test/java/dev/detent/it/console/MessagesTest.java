package dev.detent.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

class MessagesTest extends ConsoleFixture {
    private static final String DEAD_LETTERS = "SYSTEM.DEAD.LETTER.QUEUE";

    @Test
    void sendsWithHeadersAndTypedProperties() throws Exception {
        site.mqsc("DEFINE QLOCAL('orders')");
        open("queue?name=orders");
        page.click("Send a message");
        page.fill("Text", "zehn Schrauben ä");
        page.click("Add a property");
        page.press("amount", Keys.TAB, "long", Keys.TAB, "9007199254740993");
        page.click("Headers");
        page.fill("Priority", "7");
        page.fill("Correlation ID", "c-1");
        page.fill("Time to live (s)", "3600");
        page.confirm("Send a message to orders");
        page.shows("tbody tr", "amount 9007199254740993");

        JMSContext jms = site.connect("billing");
        Message message = jms.createConsumer(jms.createQueue("orders")).receive(40_000);
        assertThat(message.getBody(String.class)).isEqualTo("zehn Schrauben ä");
        assertThat(message.getObjectProperty("amount")).isEqualTo(9007199254740993L);
        assertThat(message.getJMSPriority()).isEqualTo(7);
        assertThat(message.getJMSCorrelationID()).isEqualTo("c-1");
        assertThat(message.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
        assertThat(message.getJMSExpiration() - message.getJMSTimestamp()).isBetween(3_500_000L, 3_700_000L);
    }

    @Test
    void showsABodyOnlyOnRequestAndAsItWasSent() throws Exception {
        send("orders", "{\"id\":9007199254740993,\"price\":1.10,\"id\":[],\"note\":[\"a, \\\"b\\\"\"]}");
        JMSContext jms = site.connect("shop");
        byte[] bytes = {0, 'H', 'i', (byte) 0xff};
        jms.createProducer().send(jms.createQueue("orders"), bytes);
        jms.createProducer().send(jms.createQueue("orders"), Map.of("total", Long.MAX_VALUE));
        jms.createProducer().send(jms.createQueue("orders"), new byte[1 << 20]);
        open("queue?name=orders");
        openMessage(1);
        page.shows(".notice", "Why it waits", "consumer");
        assertThat(page.requests()).noneMatch(url -> url.contains("/message?"));

        page.click("Show the body");
        page.showsExactly(".body", """
                {
                  "id": 9007199254740993,
                  "price": 1.10,
                  "id": [],
                  "note": [
                    "a, \\"b\\""
                  ]
                }""");

        page.click("orders");
        openMessage(2);
        page.click("Show the body");
        page.shows(".body", "00000000  00 48 69 ff", ".Hi.");
        Path downloads = Files.createDirectory(folder.resolve("downloads"));
        page.driver.executeCdpCommand(
                "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", downloads.toString()));
        page.click("Download");
        Page.patiently()
                .untilAsserted(() -> assertThat(downloads.toFile().listFiles())
                        .singleElement()
                        .satisfies(file -> assertThat(file).hasExtension("bin").hasBinaryContent(bytes)));

        page.click("orders");
        openMessage(3);
        page.click("Show the body");
        page.shows("tr", "total", "9223372036854775807", "long");

        page.click("orders");
        openMessage(4);
        page.click("Show the body");
        page.shows(".notice", "This is only the start");
        page.click("UTF-8");
        assertThat(page.script("return document.querySelector('.body').textContent.slice(0, 16)"))
                .isEqualTo("<U+0000><U+0000>");
        assertThat(page.script("return document.querySelectorAll('.body *').length"))
                .isEqualTo(0L);

        page.go("audit?kind=Views");
        page.shows("tbody tr", "token", "orders");
    }

    @Test
    void searchesMovesDeletesAndPurges() throws Exception {
        expectFailedCalls();
        site.mqsc("DEFINE QLOCAL('parked')");
        send("orders", IntStream.rangeClosed(1, 30).mapToObj(n -> "order " + n).toArray(String[]::new));
        open("queue?name=orders");
        page.click("Next");
        page.shows(".pager", "5 messages on page 2");

        page.fill("Search messages", "n >", Keys.ENTER);
        page.shows(".empty", "That selector is not valid");
        page.fill("Search messages", "n > 27", Keys.ENTER);
        page.shows(".pager", "3 messages on page 1");
        page.click("Move");
        page.fill("To the queue", "parked");
        page.confirm("Move 3 messages from orders?");
        assertThat(site.texts("parked")).containsExactly("order 28", "order 29", "order 30");

        page.click("Body");
        page.fill("Search messages", "order 2", Keys.ENTER);
        page.shows(".pager", "9 messages on page 1");
        page.clickOn(By.cssSelector("tbody tr:nth-child(2) input"));
        page.click("Delete");
        page.confirm("Delete 1 message from orders?");
        assertThat(site.texts("orders")).hasSize(26).doesNotContain("order 20");

        page.fill("Search messages", Keys.ENTER);
        page.click("Purge");
        page.click("Cancel");
        assertThat(site.texts("orders")).hasSize(26);
        page.click("Purge");
        page.confirm("Purge 26 messages from orders?");
        page.shows(".toasts", "Deleted 26 messages.");
        assertThat(site.texts("orders")).isEmpty();
    }

    @Test
    void saysHowManyAMoveHadMovedBeforeItWasRefused() throws Exception {
        expectFailedCalls();
        site.mqsc("DEFINE QLOCAL('small') MAXDEPTH(2)");
        send("orders", "a", "b", "c");
        open("queue?name=orders");
        page.click("Move");
        page.fill("To the queue", "small");
        page.clickOn(By.cssSelector("dialog .primary"));
        page.shows("dialog .notice", "Moved 2 messages, and then");
    }

    @Test
    void redrivesDeadLetters() throws Exception {
        site.deadLetter("orders", "first", "second", "third");
        open("");
        page.click("Browse");
        page.shows("tbody tr", "Its delivery failed");
        openMessage(2);
        page.click("Redrive");
        page.confirm("Redrive 1 message from " + DEAD_LETTERS + "?");
        assertThat(site.texts("orders")).containsExactly("second");

        page.shows("h1", DEAD_LETTERS);
        page.click("Redrive");
        page.confirm("Redrive 2 messages from " + DEAD_LETTERS + "?");
        assertThat(site.texts("orders")).containsExactlyInAnyOrder("first", "second", "third");
        assertThat(site.texts(DEAD_LETTERS)).isEmpty();
    }

    @Test
    void countsEveryMessageThatHasAChosenId() throws Exception {
        site.mqsc(
                "DEFINE QLOCAL('quotes')",
                "DEFINE SUB('desk') TOPICSTR('gold') DEST('quotes')",
                "DEFINE SUB('books') TOPICSTR('gold') DEST('quotes')");
        JMSContext jms = site.connect("ticker");
        String start = "x".repeat(31);
        jms.createProducer()
                .setProperty("note", start + Character.toString(0x1F4C8))
                .send(jms.createTopic("gold"), "2400");
        send("quotes", "other");
        open("queue?name=quotes");
        page.shows("tbody tr", start + "…");
        openMessage(1);

        page.click("Delete");
        page.shows("dialog .notice", "the same ID");
        page.confirm("Delete 2 messages from quotes?");
        assertThat(site.texts("quotes")).containsExactly("other");
    }

    @Test
    void showsMarkupAndHiddenCharactersAsText() throws Exception {
        String markup = "<img src=x onerror=\"document.title='run'\">";
        String reversal = Character.toString(0x202E);
        String name = markup + "/../#?&%20+" + reversal + "gpj";
        String shownName = markup + "/../#?&%20+U+202Egpj";
        JMSContext jms = site.connect("shop");
        jms.createProducer()
                .setProperty("note", markup + (char) 7)
                .setJMSCorrelationID(markup)
                .send(jms.createQueue(name), "</pre><script>alert(1)</script>" + (char) 0x1b + reversal + "\nend");
        open("queues");
        page.showsExactly("tbody a", shownName);
        page.clickOn(By.cssSelector("tbody a"));
        page.showsExactly("h1", shownName);
        page.shows("tbody tr", "<img src=x");
        openMessage(1);
        page.shows("tr", markup + "U+0007");
        page.shows(".facts", markup);
        page.click("Show the body");
        page.showsExactly(".body", "</pre><script>alert(1)</script>U+001BU+202E\nend");
        assertThat(page.driver.findElements(By.cssSelector("main img, main script")))
                .isEmpty();

        page.click("Delete");
        page.confirm("Delete 1 message from " + shownName + "?");
        assertThat(site.texts(name)).isEmpty();
        page.shows(".empty", "No messages to show");
        assertThat(page.driver.getTitle()).contains("<U+202E>").doesNotContain(reversal);
    }
}
