package dev.detent.it.rights;

import dev.detent.admin.mqsc.Mqsc;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.BranchId;
import dev.detent.wire.message.DeadLetterProperties;
import jakarta.jms.Connection;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** The objects of one case of the table. */
final class Scene {
    static final String BODY = "the-secret-body";

    final Bank bank;
    final String name;
    final BranchId xid;

    private final Session session;
    private final Map<String, String> values = new HashMap<>();

    /** The session has the admin token. */
    Scene(Bank bank, Session session, int number) throws Exception {
        this.bank = bank;
        this.session = session;
        this.name = "T%04d".formatted(number);
        this.xid = BranchId.parse("1:%04x:01".formatted(number));
        bank.mqsc(fill("DEFINE QLOCAL(@.Q)"));
        values.put("$ID", send("@.Q", session.createTextMessage(BODY)).getJMSMessageID());
        values.put("$XID", xid.toString());
    }

    String fill(String text) {
        String filled = text.replace("@", name).replace("$HASH", Bank.HASH);
        for (Map.Entry<String, String> value : values.entrySet()) {
            filled = filled.replace(value.getKey(), value.getValue());
        }
        return filled;
    }

    /** What a display prints, also if it finds nothing. MQSC has no users, so those are asked for as {@code USER name}. */
    String look(String mqsc) throws IOException {
        return mqsc.startsWith("USER ")
                ? bank.rows(Subject.USER, fill(mqsc.substring(5))).toString()
                : Mqsc.run(bank.admin(), fill(mqsc)).text();
    }

    /** Puts a dead letter from {@code @.Q} on {@code @.DEAD}. */
    void deadLetter() throws Exception {
        bank.mqsc(fill("DEFINE QLOCAL(@.DEAD)"));
        Message letter = session.createTextMessage(BODY);
        letter.setStringProperty(DeadLetterProperties.ORIGIN, fill("queue @.Q"));
        send("@.DEAD", letter);
    }

    /** Leaves another user's branch in doubt. */
    void branch() throws Exception {
        bank.grant("founder", fill("PUT QUEUE @.Q"));
        Bank.prepare(bank.xaSession("founder"), xid, fill("@.Q"));
    }

    /** Opens a consumer of {@code @.Q} that takes nothing. Its connection is {@code $CONN}. */
    void consumer() throws Exception {
        Connection connection =
                bank.keep(bank.factory.createConnection("", bank.server.access().token()));
        Session own = connection.createSession();
        own.createConsumer(own.createQueue(fill("@.Q")));
        values.put(
                "$CONN",
                bank.admin()
                        .execute(AdminCommand.display(Subject.QUEUE_HANDLE, fill("@.Q")))
                        .get(0)
                        .get("CONN"));
    }

    private Message send(String queue, Message message) throws Exception {
        session.createProducer(session.createQueue(fill(queue))).send(message);
        return message;
    }
}
