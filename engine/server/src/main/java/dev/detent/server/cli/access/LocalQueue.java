package dev.detent.server.cli.access;

import dev.detent.jms.AdminClient;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.SystemObject;
import jakarta.jms.JMSException;
import java.util.Map;

/** A local queue as it was at one moment. */
public record LocalQueue(Address address, Map<String, String> status) {
    public static LocalQueue find(AdminClient admin, String name) throws JMSException {
        Address address = addressOf(name);
        return admin.execute(AdminCommand.display(Subject.QUEUE_STATUS, address.name())).stream()
                .filter(row -> address.name().equals(row.get("QUEUE")))
                .findFirst()
                .map(row -> new LocalQueue(address, row))
                .orElseThrow(() -> new Failure(Exit.FAILED, "There is no local queue " + address.name() + "."));
    }

    /** Reads a name as a client does, so that queue:///Z is Z. */
    public static Address addressOf(String name) {
        Address address = new DetentQueue(name).address();
        if (address.namesEngine()) {
            throw new IllegalArgumentException(
                    name + " names an engine, but this command is about the one that it connects to. Write queue:///"
                            + address.name());
        }
        return address;
    }

    /** Whether a row is of a queue that every engine has. */
    public static boolean isBuiltIn(Map<String, String> row) {
        return SystemObject.find(Subject.QUEUE, row.getOrDefault("QUEUE", "")) != null;
    }

    public long count(String key) {
        return Long.parseLong(status.getOrDefault(key, "0"));
    }
}
