package dev.detent.it.delivery;

import static dev.detent.it.delivery.Post.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.Session;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** An application that never deletes its reply queues. */
class TemporaryLeakTest extends ServerFixture {
    @Test
    void itFailsAloneUnderItsOwnNameAndItsQueuesGoWithItsConnection() throws Exception {
        Connection leaker = connect("?application.name=billing");
        Session session = leaker.createSession();
        int limit = Settings.DEFAULTS.get(Registry.MAX_TEMPORARIES);
        for (int request = 0; request < limit; request++) {
            session.createTemporaryQueue();
        }

        assertThatThrownBy(session::createTemporaryQueue)
                .isInstanceOf(ResourceAllocationException.class)
                .hasMessageContaining("limits.temporaries");
        connection.createSession().createTemporaryQueue();
        assertThat(rows(Subject.CONNECTION))
                .filteredOn(row -> row.get("TEMPORARIES").equals("" + limit))
                .extracting(row -> row.get("APPLTAG"))
                .containsExactly("billing");

        leaker.close();
        patiently()
                .until(() -> rows(Subject.QUEUE_STATUS).stream()
                                .filter(row -> row.get("TEMPORARY").equals("YES"))
                                .count()
                        == 1);
    }

    private List<Map<String, String>> rows(Subject subject) throws IOException, JMSException {
        return Post.administer(data, AdminCommand.display(subject, "*"));
    }
}
