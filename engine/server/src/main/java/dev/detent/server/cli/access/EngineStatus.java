package dev.detent.server.cli.access;

import dev.detent.jms.AdminClient;
import dev.detent.wire.AdminCommand;
import jakarta.jms.JMSException;
import java.util.Map;

/** The one row that describes an engine. */
public final class EngineStatus {
    private EngineStatus() {}

    public static Map<String, String> of(AdminClient admin) throws JMSException {
        return admin.execute(AdminCommand.display(AdminCommand.Subject.ENGINE, ""))
                .get(0);
    }
}
