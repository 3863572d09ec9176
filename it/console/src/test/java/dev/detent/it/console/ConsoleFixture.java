package dev.detent.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.JMSContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;

/** Gives a test an engine and the browser, and then checks that the page asked no other origin and logged no error. */
@Tag("system")
abstract class ConsoleFixture {
    private static final Pattern FAILED_CALL = Pattern.compile("/api/v1/\\S+ - Failed to load resource");

    @TempDir
    Path folder;

    final Page page = new Page();
    Site site;

    private final List<Site> sites = new ArrayList<>();
    private boolean callsMayFail;

    @BeforeEach
    void startEngine() throws IOException {
        site = startSite("LONDON", Map.of());
        page.resize(1100, 700);
        page.preferScheme("light");
    }

    @AfterEach
    void checkBrowser() {
        try {
            String origin = page.script("return location.origin") + "/";
            assertThat(page.requests()).isNotEmpty().allMatch(url -> url.startsWith(origin));
            assertThat(page.complaints())
                    .allMatch(line -> callsMayFail && FAILED_CALL.matcher(line).find());
        } finally {
            page.script("sessionStorage.clear(); localStorage.clear()");
            page.driver.get("about:blank");
            page.complaints();
            sites.forEach(Site::close);
        }
    }

    Site startSite(String name, Map<String, String> more) throws IOException {
        Map<String, String> settings = new HashMap<>(Map.of("name", name));
        settings.putAll(more);
        Site started = new Site(folder.resolve(name), settings);
        sites.add(started);
        return started;
    }

    /** The browser logs each call that the engine refuses or does not answer. */
    void expectFailedCalls() {
        callsMayFail = true;
    }

    /** Signs in by a link, and goes to the address. */
    void open(String address) {
        page.driver.get(site.url() + site.signInFragment());
        page.shows("h1", "Overview");
        page.go(address);
    }

    void signIn(String user, String password) {
        page.fill("User", user);
        page.fill("Password", password);
        page.click("Sign in");
    }

    /** Sends each text with its place, from 1, as the property {@code n}. */
    void send(String queue, String... texts) {
        JMSContext context = site.connect("sender").createContext(JMSContext.SESSION_TRANSACTED);
        try (context) {
            for (int i = 0; i < texts.length; i++) {
                context.createProducer().setProperty("n", i + 1).send(context.createQueue(queue), texts[i]);
            }
            context.commit();
        }
    }

    /** Goes from a queue's view to its message in that row, from 1. */
    void openMessage(int row) {
        page.clickOn(By.cssSelector("tbody tr:nth-child(" + row + ") a"));
        page.shows(".facts", "Message ID");
    }
}
