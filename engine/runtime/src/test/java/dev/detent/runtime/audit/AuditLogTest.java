package dev.detent.runtime.audit;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.core.audit.Actor;
import dev.detent.core.audit.Via;
import dev.detent.core.rights.Principal;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditLogTest {
    private static final Actor OPS = new Actor(Principal.stored("ops"), "192.0.2.1:5000", Via.HTTP);

    @TempDir
    Path data;

    private final ScheduledThreadPoolExecutor writer =
            new ScheduledThreadPoolExecutor(1, Executors.defaultThreadFactory());
    private Path folder;
    private AuditFiles files;
    private AuditLog log;

    @BeforeEach
    void open() {
        writer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        folder = data.resolve("audit");
        files = AuditFiles.of(data, Settings.of(Map.of("audit.size", "64KiB"), "the test"))
                .orElseThrow();
        log = new AuditLog(
                files, Clock.fixed(Instant.parse("2030-05-06T07:08:09.010Z"), ZoneOffset.ofHours(2)), writer);
    }

    @AfterEach
    void close() {
        if (!writer.isShutdown()) {
            log.close();
        }
    }

    @Test
    void aChangeIsOneLineWithoutItsSecretsForItsOwnerAlone() throws Exception {
        log.changed(OPS, new AdminCommand(Verb.DEFINE, Subject.USER, "ada", Map.of("HASH", "pbkdf2")), null);
        log.changesWritten().get(60, SECONDS);

        assertThat(folder.resolve("changes.log")).hasContent("""
                {"time":"2030-05-06T09:08:09.010+02:00","kind":"change","who":"user:ops","from":"192.0.2.1:5000",\
                "via":"http","what":"DEFINE USER('ada') HASH(********)","outcome":"done","reason":"","count":1}""");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                .isEqualTo("rwx------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("changes.log"))))
                .isEqualTo("rw-------");
    }

    @Test
    void textStaysWithinItsString() throws Exception {
        String odd = "a\\\",\"count\":1}\r\n{\u001b\u2028";
        log.changed(
                new Actor(Principal.stored(odd), odd, Via.JMX),
                clear(odd + "x".repeat(1 << 20)),
                new Refusal(Refusal.Code.IN_USE, odd));
        settle();

        assertThat(Files.readAllLines(folder.resolve("changes.log")))
                .singleElement()
                .asString()
                .contains("\"reason\":\"a\\\\\\\",\\\"count\\\":1}\\r\\n{\\u001b\\u2028\",\"count\":1}")
                .contains("\"outcome\":\"failed\"")
                .hasSizeLessThan(5000);
    }

    @Test
    void repeatsAreCountedWhateverTheirPort() throws Exception {
        for (int port = 1; port <= 1000; port++) {
            log.refused(
                    new Actor(Principal.ANONYMOUS, "192.0.2.9:" + port, Via.CLIENT), "Log in as ada", "Wrong password");
        }
        settle();
        assertThat(log.latest(10))
                .singleElement()
                .asString()
                .contains("192.0.2.9:1\"")
                .endsWith(":1}");

        log.close();
        assertThat(log.latest(10))
                .hasSize(2)
                .last()
                .asString()
                .contains("192.0.2.9\"")
                .endsWith(":999}");
    }

    @Test
    void oneAddressCannotHideTheRefusalsOfAnother() throws Exception {
        for (int i = 0; i < 5000; i++) {
            log.refused(new Actor(Principal.ANONYMOUS, "192.0.2.9:1", Via.CLIENT), "Log in as " + i, "No such user");
        }
        log.refused(OPS, "PUT on payroll", "No right");
        log.close();

        List<String> lines = log.latest(10_000);
        assertThat(lines).hasSize(Repeats.KINDS_FOR_HOST + 2).anyMatch(line -> line.contains("payroll"));
        assertThat(eventsIn(lines)).isEqualTo(5001);
    }

    @Test
    void neitherViewsNorStrangersHideTheRefusalOfAUserAtTheirAddress() throws Exception {
        for (int i = 0; i <= Repeats.KINDS_FOR_HOST; i++) {
            log.viewed(OPS, "message " + i);
            log.refused(new Actor(Principal.ANONYMOUS, OPS.address(), Via.HTTP), "Log in as " + i, "No such user");
        }
        log.refused(OPS, "PUT on payroll", "No right");
        settle();

        assertThat(files.latest(1, "refusal").get(0)).contains("payroll");
    }

    @Test
    void aLongSelectorDoesNotHideWhereMessagesWent() throws Exception {
        AdminCommand move = new AdminCommand(Verb.MOVE, Subject.QUEUE, "pay", Map.of("SELECTOR", " ".repeat(5000)));
        log.changed(OPS, move.with("TO", "mine"), null);
        settle();

        assertThat(log.latest(1).get(0)).contains("TO('mine')");
    }

    @Test
    void aFloodIsBoundedOnDiskAndPushesOutNoChange() throws Exception {
        log.changed(OPS, clear("orders"), null);
        for (int period = 0; period < 3; period++) {
            for (int i = 0; i < 20_000; i++) {
                log.refused(new Actor(Principal.ANONYMOUS, "host" + i + ":1", Via.CLIENT), "Log in", "No");
            }
            log.endPeriod();
        }
        log.close();

        try (Stream<Path> all = Files.list(folder)) {
            assertThat(all.filter(file -> file.toString().contains("refusals"))
                            .mapToLong(file -> file.toFile().length())
                            .sum())
                    .isBetween(48L << 10, 64L << 10);
        }
        assertThat(files.latest(10, "change")).singleElement().asString().contains("CLEAR QUEUE('orders')");
        assertThat(files.latest(1, "refusal").get(0))
                .contains("Too many to list")
                .endsWith(":" + (20_000 - Repeats.KINDS) + "}");
    }

    @Test
    void theLatestAreReadInOrderAcrossFilesAndPastATornLine() throws Exception {
        for (int i = 0; i < 200; i++) {
            log.changed(OPS, clear("q" + i), null);
        }
        settle();
        Files.writeString(
                folder.resolve("changes.log"), "{\"time\":\"2030-05-06T09:08:09.010+02:00\",\"kind\":\"ch", APPEND);
        log.changed(OPS, clear("q200"), null);
        settle();

        List<String> lines = log.latest(150);
        assertThat(folder.resolve("changes.3.log")).exists();
        assertThat(lines).hasSize(150);
        for (int i = 0; i < lines.size(); i++) {
            assertThat(lines.get(i)).contains("'q" + (51 + i) + "'");
        }
    }

    @Test
    void whatCannotBeWrittenHoldsUpNothingAndIsCounted() throws Exception {
        Files.writeString(folder, "in the way");
        log.changed(OPS, clear("a"), null);
        log.changesWritten().get(60, SECONDS);
        log.changed(OPS, clear("b"), null);
        log.changesWritten().get(60, SECONDS);
        assertThat(log.isFailing()).isTrue();

        Files.delete(folder);
        log.changed(OPS, clear("c"), null);
        settle();
        assertThat(log.isFailing()).isFalse();
        assertThat(log.latest(10))
                .hasSize(2)
                .last()
                .asString()
                .contains("\"lost\"")
                .endsWith(":2}");
    }

    @Test
    void aDiskThatHangsKeepsOnlySoManyEntriesWaiting() throws Exception {
        CompletableFuture<Void> disk = new CompletableFuture<>();
        writer.execute(disk::join);
        for (int i = 0; i < AuditLog.MAX_WAITING + 7; i++) {
            log.viewed(OPS, "message " + i);
        }
        log.changed(OPS, clear("orders"), null);
        assertThat(log.changesWritten()).isNotDone();

        disk.complete(null);
        settle();
        assertThat(log.changesWritten()).isDone();
        assertThat(files.latest(1, "view").get(0)).contains("\"lost\"").endsWith(":7}");
    }

    private static AdminCommand clear(String queue) {
        return new AdminCommand(Verb.CLEAR, Subject.QUEUE, queue, Map.of());
    }

    private static long eventsIn(List<String> lines) {
        return lines.stream()
                .mapToLong(line -> Long.parseLong(line.replaceAll(".*:(\\d+)}", "$1")))
                .sum();
    }

    private void settle() throws Exception {
        writer.submit(() -> {}).get(60, SECONDS);
    }
}
