package dev.detent.it.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class AccessibilityTest extends ConsoleFixture {
    private static final List<String> VIEWS = List.of(
            "queues",
            "definitions",
            "queue?name=SYSTEM.DEAD.LETTER.QUEUE",
            "queue?name=orders&tab=attributes",
            "topics",
            "connections",
            "transactions",
            "failover",
            "settings",
            "audit",
            "");

    @Test
    void isUsableByKeyboardAlone() throws Exception {
        send("orders", "a", "b", "c");
        send("returns", "d");
        open("");
        page.press(Keys.TAB);
        assertThat(page.focused()).isEqualTo("Skip to the content");
        page.press(Keys.ENTER);
        assertThat(page.focused()).isEqualTo("Overview");

        page.press("?");
        page.shows("dialog", "Jump to a queue or a view");
        page.press(Keys.ESCAPE);
        page.pressWithControl("k");
        page.press("orde");
        page.showsExactly("[role=option]", "orders");
        page.press(Keys.ENTER);
        page.shows(".pager", "3 messages");

        page.press("/", "n < 3", Keys.ENTER);
        page.shows(".pager", "2 messages");
        tabTo("Select ID:");
        page.press(Keys.ARROW_DOWN, Keys.SPACE, "/");
        tabTo("Delete");
        assertThat(page.script("return getComputedStyle(document.activeElement).outlineStyle"))
                .isEqualTo("solid");
        page.press(Keys.ENTER);
        page.shows("dialog", "Delete 1 message from orders?");
        assertThat(page.focused()).isEqualTo("Cancel");
        page.press(Keys.ESCAPE);
        assertThat(page.focused()).isEqualTo("Delete");
        page.showsExactly("dialog");
        page.press(Keys.ENTER);
        page.shows("dialog", "Delete 1 message from orders?");
        page.press(Keys.TAB, Keys.ENTER);
        page.shows(".toasts", "Deleted 1 message.");
        assertThat(site.texts("orders")).containsExactly("a", "c");
    }

    private void tabTo(String start) {
        for (int presses = 0; presses < 10 && !page.focused().startsWith(start); presses++) {
            page.press(Keys.TAB);
        }
        assertThat(page.focused()).startsWith(start);
    }

    private Object background() {
        return page.script("return getComputedStyle(document.body).backgroundColor");
    }

    @Test
    void followsTheThemeWithContrastInBothAndFitsANarrowWindow() throws Exception {
        site.deadLetter("orders", "a");
        site.prepare("orders", "b");
        site.connect("shop").start();
        String faintTexts;
        try (InputStream source = getClass().getResourceAsStream("/faint-texts.js")) {
            faintTexts = new String(source.readAllBytes(), UTF_8);
        }
        open("links");
        Object light = background();
        page.preferScheme("dark");
        Page.patiently().until(() -> !background().equals(light));
        page.click("Switch between light and dark");
        page.driver.navigate().refresh();
        page.shows("h1", "Links");
        assertThat(background()).isEqualTo(light);

        page.resize(360, 700);
        for (String view : VIEWS) {
            page.go(view);
            assertThat(page.script("return document.documentElement.scrollWidth"))
                    .as(view)
                    .isEqualTo(360L);
            for (String theme : List.of("dark", "light")) {
                page.script("document.documentElement.dataset.theme = arguments[0]", theme);
                assertThat(page.strings(faintTexts)).as("%s in %s", view, theme).isEmpty();
            }
        }
    }
}
