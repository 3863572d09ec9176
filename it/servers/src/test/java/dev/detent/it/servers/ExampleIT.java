package dev.detent.it.servers;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.invoicing.InvoiceBean;
import java.util.List;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.importer.ExplodedImporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Deploys {@code examples/mdb} with its own descriptors, once in each server. */
@EnabledIfSystemProperty(named = "site", matches = ".*-hosted")
class ExampleIT extends Client {
    @Deployment(testable = false)
    static WebArchive application() {
        return ShrinkWrap.create(ExplodedImporter.class, "invoicing.war")
                .importDirectory("../../examples/mdb/src/main/webapp")
                .as(WebArchive.class)
                .addClass(InvoiceBean.class);
    }

    @Test
    void anOrderBecomesAnInvoice() {
        send("orders", List.of("10 bolts"));

        awaitConsumed("orders");

        assertThat(drain("invoices")).containsExactly("Invoice for 10 bolts");
    }
}
