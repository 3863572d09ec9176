package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.wire.BranchId;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupCommandTest {
    private static final int GROUP = 3;

    @TempDir
    Path folder;

    /** One client commits numbered messages in threes, and another moves them on in threes, as the backup is taken. */
    @Test
    void aBackupUnderLoadHasEachConfirmedTransactionWholeAndOnce() throws Exception {
        AtomicInteger confirmed = new AtomicInteger();
        AtomicBoolean done = new AtomicBoolean();
        ExecutorService clients = Executors.newFixedThreadPool(2);
        int before;
        try (EngineProcess engine = EngineProcess.start(folder, "--set", "store.segment-size=1MiB");
                Connection connection = engine.connect()) {
            connection.start();
            Future<?> producer = clients.submit(() -> produce(connection, confirmed, done));
            Future<?> mover = clients.submit(() -> move(connection, done));
            await().atMost(Run.PATIENCE).until(() -> confirmed.get() >= 3000);

            before = confirmed.get();
            assertThat(run("backup copy").exitsWith(0).out()).startsWith("Backed up ");
            done.set(true);
            producer.get();
            mover.get();
            assertThat(run("verify").exitsWith(4).err()).contains("An engine has");
        } finally {
            clients.shutdownNow();
        }
        assertThat(folder.resolve("copy").toFile().list()).containsExactly("detent.backup");
        assertThat(Files.getPosixFilePermissions(folder.resolve("copy/detent.backup")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(run("verify --data copy").exitsWith(0).out()).contains("is whole");
        assertThat(run("start --data copy --port 0 --http-port 0").exitsWith(1).err())
                .contains("detent restore");
        assertThat(run("restore copy").exitsWith(1).err()).contains("is not empty");
        run("restore copy --data new").exitsWith(0);

        try (EngineProcess restored = EngineProcess.start(folder, "--data", "new")) {
            assertThat(restored.run().out()).contains("is held", "detent release");
            assertThat(run("status --data new").exitsWith(0).out()).contains("is held", "detent release");
            assertThatThrownBy(() -> restored.connect().createSession()).hasMessageContaining("held");
            run("release --data new").exitsWith(0);

            List<Integer> numbers = take(restored, "out");
            assertThat(numbers.size() % GROUP).isZero();
            numbers.addAll(take(restored, "in"));
            assertThat(numbers.size() % GROUP).isZero();
            assertThat(numbers.size()).isGreaterThanOrEqualTo(before);
            assertThat(numbers)
                    .isEqualTo(IntStream.range(0, numbers.size()).boxed().toList());
        }
    }

    private static Void produce(Connection connection, AtomicInteger confirmed, AtomicBoolean done)
            throws JMSException {
        Session session = connection.createSession(Session.SESSION_TRANSACTED);
        MessageProducer producer = session.createProducer(session.createQueue("in"));
        while (!done.get()) {
            for (int i = 0; i < GROUP; i++) {
                Message message = session.createTextMessage("x".repeat(2000));
                message.setIntProperty("number", confirmed.get() + i);
                producer.send(message);
            }
            session.commit();
            confirmed.addAndGet(GROUP);
        }
        return null;
    }

    private static Void move(Connection connection, AtomicBoolean done) throws JMSException {
        Session session = connection.createSession(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(session.createQueue("in"));
        MessageProducer producer = session.createProducer(session.createQueue("out"));
        for (int moved = 0; !done.get(); ) {
            Message message = consumer.receive(100);
            if (message != null) {
                producer.send(message);
                if (++moved % GROUP == 0) {
                    session.commit();
                }
            }
        }
        return null;
    }

    private static List<Integer> take(EngineProcess engine, String queue) throws JMSException {
        List<Integer> numbers = new ArrayList<>();
        try (Connection connection = engine.connect()) {
            connection.start();
            Session session = connection.createSession(Session.DUPS_OK_ACKNOWLEDGE);
            MessageConsumer consumer = session.createConsumer(session.createQueue(queue));
            for (Message message = consumer.receiveNoWait(); message != null; message = consumer.receiveNoWait()) {
                assertThat(message.getJMSRedelivered()).isTrue();
                numbers.add(message.getIntProperty("number"));
            }
        }
        return numbers;
    }

    @Test
    void clientsOfTheOldEngineAreNotMisledAndRecoveryFindsTheBranchesInTheBackup() throws Exception {
        BranchId inBackup = BranchId.parse("7:0a:01");
        BranchId later = BranchId.parse("7:0b:01");
        try (EngineProcess engine = EngineProcess.start(folder);
                XAConnection old = new DetentConnectionFactory(engine.url()).createXAConnection();
                Connection plain = engine.connect()) {
            XASession session = old.createXASession();
            XaCommandTest.prepareSend(session, inBackup, "in the backup");
            run("send --data data -q work job").exitsWith(0);
            plain.start();
            Session work = plain.createSession(Session.SESSION_TRANSACTED);
            assertThat(work.createConsumer(work.createQueue("work")).receive(Run.PATIENCE.toMillis()))
                    .isNotNull();
            assertThat(run("backup copy").exitsWith(0).out()).contains("1 message and 1 in-doubt XA branch to");
            XaCommandTest.prepareSend(session, later, "later");
            run("restore copy --data new").exitsWith(0);

            try (EngineProcess restored = engine.restart(folder, "--data", "new")) {
                assertThat(run("xa list --data new").exitsWith(0).out()).contains(inBackup + " ");
                run("release --data new").exitsWith(0);

                assertThatExceptionOfType(TransactionRolledBackException.class).isThrownBy(work::commit);
                XAResource resource = session.getXAResource();
                assertThat(resource.recover(XAResource.TMSTARTRSCAN)).containsExactly(inBackup);
                assertThatExceptionOfType(XAException.class)
                        .isThrownBy(() -> resource.commit(later, false))
                        .matches(e -> e.errorCode == XAException.XAER_RMFAIL);
                resource.commit(inBackup, false);
                assertThat(run("receive --url " + restored.url() + " -q q --headers")
                                .exitsWith(0)
                                .out())
                        .contains("JMSRedelivered: true", "in the backup");
            }
        }
    }

    @Test
    void verifyNamesADamagedMessageChangesNothingAndSalvagesTheRest() throws Exception {
        run("send --url detent:embedded:data -q q first second-to-be-damaged third")
                .exitsWith(0);
        Path data = folder.resolve("data");
        assertThat(run("verify").exitsWith(0).out()).endsWith("is whole. It has 3 messages.\n");
        Files.delete(data.resolve("manifest-b"));
        assertThat(run("verify").exitsWith(6).out()).contains("manifest-b is missing", "nothing is lost");

        Path segment = data.resolve("segment-0000000001");
        byte[] bytes = Files.readAllBytes(segment);
        bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("to-be-damaged")] ^= 1;
        Files.write(segment, bytes);
        assertThat(run("start --port 0 --http-port 0").exitsWith(1).err()).contains("detent verify");
        Map<Path, FileTime> untouched = timesIn(data);

        assertThat(run("backup copy").exitsWith(1).err()).contains("detent verify");
        assertThat(folder.resolve("copy")).isEmptyDirectory();
        assertThat(run("verify --salvage new").exitsWith(7).out())
                .contains("Lost: message 2 of the queue q (ID:", "Lost messages: 1.", "Salvaged into");
        assertThat(timesIn(data)).isEqualTo(untouched);
        assertThat(run("release --data new").exitsWith(0).out()).startsWith("Released");
        assertThat(run("release --data new").exitsWith(0).out()).contains("not held");
        assertThat(run("browse --url detent:embedded:new -q q").exitsWith(0).out())
                .isEqualTo("first\nthird\n");
    }

    private static Map<Path, FileTime> timesIn(Path data) throws IOException {
        Map<Path, FileTime> times = new HashMap<>();
        try (Stream<Path> files = Files.walk(data)) {
            for (Path file : files.toList()) {
                times.put(file, Files.getLastModifiedTime(file));
            }
        }
        return times;
    }

    private Run run(String words) throws IOException {
        return Run.detent(folder, words.split(" "));
    }
}
