package dev.detent.it.console;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;

/** With {@code -Dscreenshots=FOLDER}, pictures each view of a busy engine in both themes. */
@EnabledIfSystemProperty(named = "screenshots", matches = ".+")
class ScreenshotsTest extends ConsoleFixture {
    private static final List<String> QUEUES =
            List.of("orders.new", "payments.settle", "orders.fulfil", "mail.outbound", "stock.updates");
    private static final String ORDER = """
            {"order":90071992547409931,"customer":{"name":"Harrison & Sons","account":"GB-1761"},\
            "lines":[{"item":"hairspring","quantity":12,"price":4.10}],"express":true}""";

    private final Random random = new Random(1761);
    private final AtomicInteger beats = new AtomicInteger();

    @Test
    void picturesEachView() throws Exception {
        expectFailedCalls();
        furnish();
        page.resize(1360, 920);
        ScheduledExecutorService load = Executors.newSingleThreadScheduledExecutor();
        JMSContext shop = site.connect("web-shop").createContext(JMSContext.SESSION_TRANSACTED);
        JMSContext billing = site.connect("billing");
        List<JMSConsumer> consumers = QUEUES.stream()
                .map(name -> billing.createConsumer(billing.createQueue(name)))
                .toList();
        var traffic = load.scheduleAtFixedRate(() -> beat(shop, consumers), 0, 250, TimeUnit.MILLISECONDS);
        try (shop) {
            page.driver.get(site.url());
            picture("sign-in");
            Page.patiently().until(() -> beats.get() > 40);
            open("");
            Page.patiently().atMost(Duration.ofMinutes(2)).until(() -> beats.get() > 320);
            pictureViews();
            traffic.cancel(false);
            load.shutdown();
            load.awaitTermination(1, TimeUnit.MINUTES);
        }
        page.go("");
        site.close();
        page.shows(".banner", "does not answer");
        picture("unreachable");
    }

    private void pictureViews() throws IOException {
        for (String view : List.of(
                "",
                "queues",
                "definitions",
                "topics",
                "subscriptions",
                "connections",
                "consumers",
                "transactions",
                "failover",
                "links",
                "settings")) {
            page.go(view);
            picture(view.isEmpty() ? "overview" : view);
        }
        page.go("queue?name=SYSTEM.DEAD.LETTER.QUEUE");
        page.click("Purge");
        page.shows("dialog", "Purge");
        picture("purge");
        page.go("queue?name=orders.new");
        picture("queue");
        for (String dialog : List.of("Send a message", "Alter")) {
            page.click(dialog);
            page.shows("dialog", dialog);
            picture(dialog.replace(' ', '-'));
            page.press(Keys.ESCAPE);
        }
        page.pressWithControl("k");
        page.press("or");
        page.shows("[role=option]", "orders");
        picture("palette");
        page.go("queue?name=orders.new&tab=attributes");
        picture("attributes");
        page.go("queue?name=orders.review");
        openMessage(1);
        page.click("Show the body");
        page.shows(".body", "hairspring");
        picture("message");
        page.click("Delete");
        page.confirm("Delete 1 message");
        page.go("audit");
        picture("audit");
        page.resize(420, 1100);
        for (String view : List.of("queue?name=orders.new", "")) {
            page.go(view);
            picture(view.isEmpty() ? "narrow-overview" : "narrow-queue");
        }
        page.resize(1360, 920);
    }

    private void furnish() throws Exception {
        Site paris = startSite("PARIS", Map.of());
        paris.mqsc("DEFINE CHANNEL(LONDON.PARIS) CHLTYPE(RCVR)");
        site.mqsc(
                "DEFINE QLOCAL('orders.new') DESCR('Orders from the web shop, before pricing') MAXDEPTH(5000)",
                "DEFINE QLOCAL('refunds') PUT(DISABLED)",
                "DEFINE QALIAS('orders') TARGET('orders.new')",
                "DEFINE QLOCAL(PARIS) USAGE(XMITQ)",
                "DEFINE QREMOTE('invoices.eu') RNAME('invoices') RQMNAME(PARIS)",
                "DEFINE CHANNEL(LONDON.PARIS) CHLTYPE(SDR) XMITQ(PARIS) CONNAME('127.0.0.1(%d)')"
                        .formatted(paris.server().port()),
                "DEFINE TOPIC(PRICES) TOPICSTR('prices') RETAGE(3600)",
                "DEFINE SUB('gold-desk') TOPICSTR('prices/gold')");
        send("invoices.eu", Collections.nCopies(37, "invoice").toArray(String[]::new));
        site.deadLetter("cards.charge", ORDER, ORDER, ORDER);
        site.prepare("ledger.postings", ORDER);
        JMSContext desk = site.connect("risk-desk");
        desk.createConsumer(desk.createQueue("orders.review"), "amount > 100000");
        for (int i = 0; i < 14; i++) {
            order(desk, "orders.review");
            desk.createProducer().send(desk.createTopic("prices/gold"), "2400");
        }
    }

    private void order(JMSContext context, String queue) {
        context.createProducer()
                .setProperty("region", List.of("north", "south", "overseas").get(random.nextInt(3)))
                .setProperty("amount", random.nextInt(9000))
                .setJMSCorrelationID("basket-" + random.nextInt(99_999))
                .setJMSReplyTo(context.createQueue("orders.replies"))
                .send(context.createQueue(queue), ORDER);
    }

    /** Sends swell and ebb, while the consumers keep their pace. */
    private void beat(JMSContext shop, List<JMSConsumer> consumers) {
        int beat = beats.incrementAndGet();
        for (int i = 0; i < QUEUES.size(); i++) {
            int pace = 24 / (i + 1);
            for (int n = 0; n < pace * (1.1 + 0.6 * Math.sin(beat / 24.0 + i)) + random.nextInt(3) - 1; n++) {
                order(shop, QUEUES.get(i));
            }
            shop.commit();
            for (int n = 0; n < pace; n++) {
                consumers.get(i).receiveNoWait();
            }
        }
    }

    private void picture(String name) throws IOException {
        Path pictures = Files.createDirectories(Path.of(System.getProperty("screenshots")));
        for (String theme : List.of("dark", "light")) {
            page.preferScheme(theme);
            Page.patiently().until(() -> theme.equals(page.script("return document.documentElement.dataset.theme")));
            Files.write(pictures.resolve(name + "-" + theme + ".png"), page.driver.getScreenshotAs(OutputType.BYTES));
        }
    }
}
