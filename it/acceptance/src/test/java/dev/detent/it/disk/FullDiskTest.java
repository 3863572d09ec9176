package dev.detent.it.disk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.it.jms.Xids;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.XAJMSContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An engine's process on a file system that has not one block left. */
@Tag("system")
class FullDiskTest {
    private static final Queue BRANCHES = new DetentQueue("branches");
    private static final Queue POISON = new DetentQueue("poison");

    @TempDir
    Path folder;

    @AutoClose
    private SmallDisk disk;

    @AutoClose
    private Tenant engine;

    @AutoClose
    private Orders orders;

    @BeforeEach
    void start() throws IOException {
        disk = new SmallDisk(folder, 4);
        engine = new Tenant(folder, disk.root, "store.segment-size=128KiB");
        orders = new Orders(engine.address(), 1000);
        engine.start();
    }

    @Test
    void messagesFillItAndConsumersEmptyItAcrossAKill() throws Exception {
        Xid kept = prepareSend("kept");
        Xid undone = prepareSend("undone");
        orders.sendUntilRefused();
        disk.fill();
        orders.assertRefused();
        orders.drain(5, JMSContext.CLIENT_ACKNOWLEDGE);

        engine.kill();
        disk.fill();
        engine.start();

        orders.assertRefused();
        try (XAJMSContext xa = orders.factory().createXAContext()) {
            XAResource resource = xa.getXAResource();
            assertThat(resource.recover(XAResource.TMSTARTRSCAN)).hasSize(2);
            resource.commit(kept, false);
            resource.rollback(undone);

            JMSConsumer consumer = xa.createConsumer(BRANCHES);
            Xid receiving = Xids.prepare(xa, () -> {
                assertThat(consumer.receiveBody(String.class, Run.PATIENCE.toMillis()))
                        .isEqualTo("kept");
                assertThat(consumer.receiveNoWait()).isNull();
            });
            resource.commit(receiving, false);
        }
        orders.drain(5, JMSContext.SESSION_TRANSACTED);
        orders.drain();
        assertServiceResumes();
    }

    @Test
    void anotherProgramFillsItAndDeadLettersAndTheAuditLogWaitForRoom() throws Exception {
        engine.administer(new AdminCommand(Verb.DEFINE, Subject.QUEUE, "poison", Map.of("BOTHRESH", "1")));
        try (JMSContext context = orders.factory().createContext(JMSContext.SESSION_TRANSACTED)) {
            context.createProducer().send(POISON, "bad").send(POISON, "good");
            context.commit();
            disk.fill();
            orders.sendUntilRefused();
            orders.assertRefused();

            JMSConsumer consumer = context.createConsumer(POISON);
            assertThat(consumer.receiveBody(String.class, Run.PATIENCE.toMillis()))
                    .isEqualTo("bad");
            context.rollback();
            assertThat(consumer.receiveBody(String.class, Run.PATIENCE.toMillis()))
                    .isEqualTo("good");
            context.commit();
            assertThat(engine.display(Subject.QUEUE_STATUS, "poison").get(0))
                    .containsAllEntriesOf(Map.of("CURDEPTH", "1", "DEADLETTERED", "0"));

            // More than fits in the last block of the audit log's file.
            for (int i = 0; i < 300; i++) {
                engine.administer(
                        new AdminCommand(Verb.ALTER, Subject.QUEUE, "poison", Map.of("DESCR", "d".repeat(250))));
                disk.fill();
            }

            disk.free();
            JMSConsumer undertaker = context.createConsumer(context.createQueue("SYSTEM.DEAD.LETTER.QUEUE"));
            assertThat(undertaker.receiveBody(String.class, Run.PATIENCE.toMillis()))
                    .isEqualTo("bad");
        }
        assertServiceResumes();
        engine.administer(new AdminCommand(Verb.DELETE, Subject.QUEUE, "poison", Map.of("PURGE", "YES")));
        try (Stream<Path> files = Files.list(engine.data().resolve("audit"))) {
            List<String> lines = new ArrayList<>();
            for (Path file : files.toList()) {
                lines.addAll(Files.readAllLines(file));
            }
            assertThat(lines).anyMatch(line -> line.contains("The audit log could not be written"));
            assertThat(lines).anyMatch(line -> line.contains("DELETE QUEUE"));
        }
        assertThat(engine.log()).contains("DET4103I");
    }

    @Test
    void itFillsWhileTheEngineIsStoppedAndAnAdministratorClearsAQueue() throws Exception {
        orders.send(50);
        for (int i = 0; i < 2; i++) {
            engine.stop();
            disk.fill();
            engine.start();
            orders.sendUntilRefused();
        }
        orders.drain(1000, JMSContext.DUPS_OK_ACKNOWLEDGE);
        orders.sendUntilRefused();

        engine.administer(new AdminCommand(Verb.CLEAR, Subject.QUEUE, "orders", Map.of()));
        orders.forgetAll();
        assertServiceResumes();
    }

    /** Their index is half as large as they are, so no checkpoint has been due by the time that one is needed. */
    @Test
    void theSmallestMessagesCanBeDrainedToo() throws Exception {
        try (Orders tiny = new Orders(engine.address(), 1)) {
            tiny.sendUntilRefused();
            disk.fill();
            tiny.drain();
        }
        assertServiceResumes();
    }

    private void assertServiceResumes() throws JMSException {
        engine.awaitFull(false);
        orders.send(1);
        orders.drain();
    }

    private Xid prepareSend(String text) throws XAException {
        try (XAJMSContext xa = orders.factory().createXAContext()) {
            return Xids.prepare(xa, () -> xa.createProducer().send(BRANCHES, text));
        }
    }
}
