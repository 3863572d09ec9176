package dev.detent.it.servers;

import static dev.detent.it.servers.site.Site.DATABASE;
import static dev.detent.it.servers.site.Site.ENGINE;
import static dev.detent.it.servers.site.Site.SERVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.servers.app.Console;
import dev.detent.it.servers.app.OrderBean;
import dev.detent.it.servers.app.Teller;
import dev.detent.it.servers.site.Archives;
import dev.detent.it.servers.site.Debugger;
import dev.detent.it.servers.site.Debugger.Step;
import java.util.ArrayList;
import java.util.List;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** One kill meets twelve transactions: a delivery and an outbound one at each step of two-phase commit. */
class RecoveryIT extends Client {
    @Deployment(testable = false)
    static WebArchive application() {
        return Archives.war("bank", Console.class, Teller.class, OrderBean.class);
    }

    @Test
    void queueAndDatabaseAgreeAfterAKillAtEachStep() throws Exception {
        List<String> orders = new ArrayList<>(List.of("order-whole"));
        List<String> payments = new ArrayList<>(List.of("payment-whole"));
        send("orders", orders);
        SERVER.call("bank", "pay?payment-whole");
        awaitSettled(orders, payments);

        try {
            Debugger debugger = SERVER.debugger();
            for (Step step : Step.values()) {
                debugger.freeze(step, () -> send("orders", List.of("order-" + step)));
                debugger.freeze(step, () -> SERVER.call("bank", "pay?payment-" + step));
                // An order that is rolled back comes again, but nobody repeats a payment.
                orders.add("order-" + step);
                if (step.decided()) {
                    payments.add("payment-" + step);
                }
            }
            // Both kinds of transaction, at the two steps where both resources are prepared.
            assertThat(ENGINE.branches())
                    .filteredOn(branch -> branch.get("STATE").equals("PREPARED"))
                    .hasSizeGreaterThanOrEqualTo(4);
        } finally {
            SERVER.kill();
            DATABASE.reopen();
            SERVER.start();
        }

        awaitSettled(orders, payments);
        assertThat(drain("payments")).containsExactlyInAnyOrderElementsOf(payments);
    }

    private static void awaitSettled(List<String> orders, List<String> payments) {
        awaitLedger("order-", orders);
        awaitLedger("payment-", payments);
        awaitConsumed("orders");
        awaitLedger("order-", orders);
    }
}
