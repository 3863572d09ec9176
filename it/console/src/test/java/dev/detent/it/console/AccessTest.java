package dev.detent.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.PasswordHash;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AccessTest extends ConsoleFixture {
    @Test
    void aPasswordLeadsToTheAddressAskedForUntilTheSessionEnds() throws Exception {
        expectFailedCalls();
        String password = site.addUser("ada", true);
        page.driver.get(site.url() + "#/links");
        signIn("ada", "wrong");
        page.shows(".notice.bad", texts -> assertThat(texts).hasSize(1));

        signIn("ada", password);
        page.shows("main", "Links", "No links");
        page.shows(".bar", "ada");

        site.server()
                .engine()
                .administrator()
                .execute(new AdminCommand(Verb.ALTER, Subject.USER, "ada", Map.of("HASH", PasswordHash.DECOY)));
        page.shows("main", "Sign in", "Your session has ended");
    }

    @Test
    void saysWhatAUserMayNotDo() throws Exception {
        expectFailedCalls();
        send("orders", "secret");
        send("payroll", "secret");
        String password = site.addUser("olga", false);
        site.mqsc(
                "SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('olga') AUTHADD(CONNECT, DSP)",
                "SET AUTHREC PROFILE('orders') OBJTYPE(QUEUE) PRINCIPAL('olga') AUTHADD(DSP, CLR)");
        page.driver.get(site.url() + "#/queues");
        signIn("olga", password);
        page.showsExactly("tbody a", "orders");

        page.click("orders");
        page.click("Send a message");
        page.click("Send");
        page.shows("dialog .notice", "Not permitted");
        page.click("Cancel");

        openMessage(1);
        page.click("Show the body");
        page.shows(".empty", "Not permitted");
        assertThat(page.driver.getPageSource()).doesNotContain("secret");

        page.go("audit");
        page.shows(".empty", "Not permitted");
    }

    @Test
    void aLinkSignsInOnceAlsoBehindAProxyAtASubPath() throws Exception {
        expectFailedCalls();
        try (SubPathProxy proxy = new SubPathProxy(site.url())) {
            site.mqsc("DEFINE QLOCAL('orders')");
            String link = proxy.url() + site.signInFragment();
            page.driver.get(link);
            page.shows(".bar", "LONDON", "Ready", "Admin token");
            page.shows(".notice", "No findings");
            page.shows("tbody a", "orders");
            assertThat(page.driver.getCurrentUrl()).isEqualTo(proxy.url() + "#/");
            assertThat(page.requests()).allMatch(url -> url.startsWith(proxy.url()));

            page.click("Sign out");
            page.shows(".notice", "You are signed out");
            page.driver.get(link);
            page.shows(".notice", "That link did not work");
        }
    }
}
