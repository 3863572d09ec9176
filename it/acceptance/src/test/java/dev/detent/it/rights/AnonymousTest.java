package dev.detent.it.rights;

import static dev.detent.it.rights.Bank.PATIENCE;
import static dev.detent.it.rights.Bank.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.core.audit.Actor;
import dev.detent.core.audit.Via;
import dev.detent.core.rights.Principal;
import dev.detent.runtime.LocalClient;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.BranchId;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Right;
import jakarta.jms.Connection;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.nio.file.Path;
import java.util.Map;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Clients without a login, on an engine that has users. */
class AnonymousTest {
    @TempDir
    Path folder;

    @Test
    void trueOpensMessagingAndNothingThatIsAUsers() throws Exception {
        try (Bank bank = new Bank(folder, "security.anonymous", "true")) {
            bank.mqsc("DEFINE QLOCAL(Q)");
            Session ann = bank.user("ann");
            Session nobody = withoutLogin(bank);
            Topic news = ann.createTopic("news");
            ann.createSharedDurableConsumer(news, "hers").close();
            Queue replies = ann.createTemporaryQueue();
            BranchId xid = BranchId.parse("1:01:01");
            Bank.prepare(bank.xaSession("ann"), xid, "Q");

            send(nobody, "Q");
            assertThat(ann.createConsumer(ann.createQueue("Q"))
                            .receive(PATIENCE)
                            .getStringProperty("JMSXUserID"))
                    .isEqualTo("anonymous");
            MessageConsumer subscriber = nobody.createSharedDurableConsumer(news, "own");
            nobody.createProducer(news).send(nobody.createMessage());
            assertThat(subscriber.receive(PATIENCE)).isNotNull();

            assertThatThrownBy(() -> nobody.createSharedDurableConsumer(news, "hers"))
                    .isInstanceOf(JMSSecurityException.class);
            assertThatThrownBy(() -> nobody.unsubscribe("hers")).isInstanceOf(JMSSecurityException.class);
            assertThatThrownBy(() -> nobody.createConsumer(replies)).isInstanceOf(InvalidDestinationException.class);
            assertThatThrownBy(() -> send(nobody, "SYSTEM.ADMIN.COMMAND.QUEUE"))
                    .isInstanceOf(JMSSecurityException.class);
            XAResource resource = bank.keep(bank.factory.createXAConnection())
                    .createXASession()
                    .getXAResource();
            assertThat(resource.recover(XAResource.TMSTARTRSCAN)).isEmpty();
            assertThatExceptionOfType(XAException.class)
                    .isThrownBy(() -> resource.rollback(xid))
                    .matches(e -> e.errorCode == XAException.XAER_RMFAIL);
            LocalClient localClient =
                    bank.server.engine().localClient(new Actor(Principal.ANONYMOUS, "the test", Via.CLIENT));
            assertThat(localClient.mayAdminister()).isFalse();
            assertThat(localClient.may(Right.SETID, ObjectType.QMGR, "")).isFalse();
        }
    }

    @Test
    void grantedOpensOnlyWhatIsGrantedAlsoAfterTheLastRecordAndUser() throws Exception {
        try (Bank bank = new Bank(folder, "security.anonymous", "granted", "store.create", "true")) {
            bank.mqsc("DEFINE QLOCAL(Q)");
            bank.grant("anonymous", "PUT QUEUE Q");
            Session nobody = withoutLogin(bank);

            send(nobody, "Q");
            assertThatThrownBy(() -> nobody.createConsumer(nobody.createQueue("Q")))
                    .hasMessageContaining("lacks the right GET");

            bank.mqsc("DELETE AUTHREC PROFILE(Q) OBJTYPE(QUEUE) PRINCIPAL('anonymous')");
            bank.admin().execute(new AdminCommand(Verb.DELETE, Subject.USER, "founder", Map.of()));
            assertThatThrownBy(() -> send(nobody, "Q")).hasMessageContaining("lacks the right PUT");
            assertThat(bank.depth("Q")).isOne();
        }
    }

    private static Session withoutLogin(Bank bank) throws JMSException {
        Connection connection = bank.keep(bank.factory.createConnection());
        connection.start();
        return connection.createSession();
    }
}
