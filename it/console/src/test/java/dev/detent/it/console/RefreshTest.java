package dev.detent.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

class RefreshTest extends ConsoleFixture {
    @Test
    void keepsFocusSelectionAndScrollWhileRowsChangePlaces() throws Exception {
        for (int i = 10; i < 50; i++) {
            site.mqsc("DEFINE QLOCAL('q" + i + "')");
        }
        open("queues?sort=-CURDEPTH");
        page.script("""
                const links = document.querySelectorAll('tbody a');
                links[20].focus();
                getSelection().selectAllChildren(links[20]);
                scrollTo(0, 300);""");
        send("q30", "a", "b");

        page.shows("tbody tr:first-child", "q30");
        assertThat(page.focused()).isEqualTo("q30");
        assertThat(page.script("return getSelection().toString()")).isEqualTo("q30");
        assertThat(page.script("return scrollY")).isEqualTo(300L);

        page.click("q30");
        page.shows(".chart", "Messages 2");
        assertThat(page.texts(".chart canvas")).hasSize(3);
    }

    @Test
    void restsWhileHiddenOrPausedAndNeverShowsOldFiguresAsLive() throws Exception {
        expectFailedCalls();
        send("orders", "a");
        open("queue?name=orders");
        setHidden(true);
        send("orders", "b", "c");
        Page.patiently().until(() -> millisSinceLastRequest() > 2300);

        setHidden(false);
        page.shows(".chart", "Messages 3");
        Page.patiently().pollInterval(Duration.ofMillis(250)).until(() -> {
            send("orders", "d");
            return page.texts(".chart").stream()
                    .anyMatch(caption -> caption.matches("(?s).*In [\\d.]*[1-9][\\d.]*/s.*"));
        });

        page.click("Live");
        page.showsExactly(".beat", "Paused");
        assertThat(isGreyed()).isTrue();
        page.click("Paused");
        page.showsExactly(".beat", "Live");
        Page.patiently().until(() -> !isGreyed());

        site.close();
        page.shows(".banner", "The engine does not answer", "What you see is from");
        page.showsExactly(".beat", "Stale");
        page.showsExactly(".bar .badge", "Unknown");
        page.shows(".figures", "arrived");
        assertThat(isGreyed()).isTrue();
    }

    @Test
    void aLateAnswerDisturbsNothingThatCameAfterIt() {
        expectFailedCalls();
        send("orders", "a", "b");
        open("queue?name=orders");
        page.holdBack("selector=", () -> page.fill("Search messages", "n >", Keys.ENTER));
        assertThat(page.texts(".choice button")).isEmpty();
        page.fill("Search messages", "n > 1", Keys.ENTER);
        page.shows(".pager", "1 message on");
        page.release();
        assertThat(page.texts(".choice button")).containsExactly("Move", "Delete");

        page.holdBack("limit=500", () -> page.click("Delete"));
        page.click("Move");
        page.shows("dialog h2", "Move 1 message");
        page.release();
        assertThat(page.texts("dialog h2")).containsExactly("Move 1 message from orders?");

        page.click("Cancel");
        page.click("Delete queue");
        page.shows("dialog h2", "Delete the queue");
        page.holdBack("commands", () -> page.clickOn(By.cssSelector("dialog .primary")));
        page.go("links");
        page.release();
        page.shows(".toasts", "Deleted orders.");
        assertThat(page.driver.getCurrentUrl()).endsWith("#/links");
    }

    private boolean isGreyed() {
        return !"none".equals(page.script("return getComputedStyle(document.querySelector('.live').lastChild).filter"));
    }

    /** A headless browser's tabs are never hidden. */
    private void setHidden(boolean hidden) {
        page.script("""
                Object.defineProperty(document, 'hidden', { value: arguments[0], configurable: true });
                document.dispatchEvent(new Event('visibilitychange'));""", hidden);
    }

    private long millisSinceLastRequest() {
        return (Long) page.script(
                "return Math.round(performance.now() - performance.getEntriesByType('resource').at(-1).responseEnd)");
    }
}
