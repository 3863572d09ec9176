package dev.detent.it.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** What a user does and sees in the browser. Each step waits until it is possible. */
final class Page {
    /** While a dialog is open, nothing else can be used. */
    private static final String IN_REACH = "(//dialog[@open] | //body[not(dialog[@open])])";

    final ChromeDriver driver = Chromium.shared();

    static ConditionFactory patiently() {
        return await().atMost(Duration.ofSeconds(Integer.getInteger("patience.seconds", 40)))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(40))
                .ignoreExceptionsInstanceOf(WebDriverException.class);
    }

    void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    void preferScheme(String scheme) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    }

    /** Goes to an address such as {@code queue?name=orders}, and waits until all of its view has loaded. */
    void go(String address) {
        driver.executeAsyncScript("""
                const [address, done] = arguments;
                if (location.hash === address) done();
                addEventListener('hashchange', () => done(), { once: true });
                location.hash = address;""", "#/" + address);
        patiently().until(() -> !texts("h1").isEmpty() && texts("[aria-busy]").isEmpty());
    }

    /** Clicks the first button, link or summary with that text or label. */
    void click(String label) {
        clickOn(By.xpath(IN_REACH + control(label)));
    }

    void clickInRow(String rowText, String label) {
        clickOn(By.xpath("//tr[contains(., '" + rowText + "')]" + control(label)));
    }

    void clickOn(By target) {
        patiently().untilAsserted(() -> driver.findElement(target).click());
    }

    private static String control(String label) {
        return "//*[self::button or self::a or self::summary][normalize-space() = '%1$s' or @aria-label = '%1$s']"
                .formatted(label);
    }

    /** Confirms the dialog once it asks that question, and waits until it has done its work. */
    void confirm(String question) {
        shows("dialog h2", question);
        clickOn(By.cssSelector("dialog .primary"));
        patiently().untilAsserted(() -> assertThat(texts("dialog")).isEmpty());
    }

    /** Replaces what is in the last field with that label. */
    void fill(String label, CharSequence... keys) {
        By field = By.xpath(
                "(%s//*[@aria-label = '%2$s' or @id = ../label[. = '%2$s']/@for])[last()]".formatted(IN_REACH, label));
        patiently().untilAsserted(() -> {
            WebElement element = driver.findElement(field);
            if (!element.getTagName().equals("select")) {
                element.sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE);
            }
            element.sendKeys(keys);
        });
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    void pressWithControl(String key) {
        new Actions(driver)
                .keyDown(Keys.CONTROL)
                .sendKeys(key)
                .keyUp(Keys.CONTROL)
                .perform();
    }

    /** The label or text of what has the focus. */
    String focused() {
        return (String) script("return document.activeElement.ariaLabel ?? document.activeElement.innerText.trim()");
    }

    /** The texts of the visible elements that match, as they are now. */
    List<String> texts(String selector) {
        return strings(
                "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
                        + ".map(e => e.innerText.trim())",
                selector);
    }

    /** Waits until one element that matches has all these parts. */
    void shows(String selector, String... parts) {
        shows(
                selector,
                texts -> assertThat(texts).anySatisfy(text -> assertThat(text).contains(parts)));
    }

    void shows(String selector, Consumer<List<String>> check) {
        patiently().untilAsserted(() -> check.accept(texts(selector)));
    }

    void showsExactly(String selector, String... texts) {
        shows(selector, found -> assertThat(found).containsExactly(texts));
    }

    Object script(String source, Object... arguments) {
        return driver.executeScript(source, arguments);
    }

    List<String> strings(String source, Object... arguments) {
        return ((List<?>) script(source, arguments))
                .stream().map(String::valueOf).toList();
    }

    /** Keeps back the answer to the action's call whose URL has that part. */
    void holdBack(String part, Runnable action) {
        script("""
                const [part] = arguments;
                const fetched = window.fetch;
                window.held = [];
                window.fetch = async (url, options) => {
                  const response = await fetched(url, options);
                  if (!url.includes(part)) return response;
                  window.fetch = fetched;
                  const answer = await response.json();
                  await new Promise((release) => held.push(release));
                  return { ok: response.ok, status: response.status, json: async () => answer };
                };""", part);
        action.run();
        patiently().until(() -> (Boolean) script("return held.length > 0"));
    }

    /** Returns once the page has dealt with the answer that was kept back. */
    void release() {
        driver.executeAsyncScript("held.forEach((release) => release()); setTimeout(arguments[0]);");
    }

    /** The URLs that this document has asked for. */
    List<String> requests() {
        return strings("return performance.getEntriesByType('resource').map(entry => entry.name)");
    }

    /** The browser's warnings and errors since the last call. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }
}
