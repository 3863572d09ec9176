package dev.detent.store.jdbc;

import static dev.detent.store.Rig.bytes;
import static dev.detent.store.jdbc.Site.FAILOVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import dev.detent.store.CapturedLog;
import dev.detent.store.Log;
import dev.detent.store.Rig;
import dev.detent.store.SharedStoreContract;
import dev.detent.store.jdbc.Site.Node;
import dev.detent.store.jdbc.table.DeposedException;
import dev.detent.store.jdbc.table.Row;
import dev.detent.store.shared.Member;
import dev.detent.store.shared.NewStore;
import dev.detent.store.shared.SharedStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the store must do on every database: the contract of all shared stores, and the faults of this kind. */
abstract class DatabaseContract extends SharedStoreContract {
    static final String APPEND = "INSERT INTO \\S+log .*";

    /** For a member that need not wait long, because the test has silenced the owner. */
    static final String HASTY = "store.jdbc.takeover-after=100ms";

    /** For a member that is to take over only from an owner that has left. */
    static final String PATIENT = "store.jdbc.takeover-after=1h";

    @RegisterExtension
    final CapturedLog logged = new CapturedLog();

    Site site;

    private final Map<Integer, Cable> cables = new ConcurrentHashMap<>();

    /** The cable of the contract's member that has taken the store, and not left it. */
    private final AtomicReference<Cable> holder = new AtomicReference<>();

    /** The settings that name the database. */
    abstract Map<String, String> database();

    @BeforeEach
    void chooseTables() {
        site = new Site(database());
    }

    @Override
    protected void cleanUp() throws Exception {
        site.close();
    }

    @Override
    protected SharedStore join(int member) throws IOException {
        Node node = site.joinAt(addressOf(member));
        cables.put(member, node.cable);
        node.cable.fault = (sql, execution) -> spareAStarvedOwner(node.cable, sql, execution);
        return node.store;
    }

    /** An owner that is silent, but neither cut off nor stopped, seems to have renewed at the last moment. */
    private Object spareAStarvedOwner(Cable cable, String sql, Cable.Execution execution) throws Throwable {
        if (sql.contains("SET owner_id = NULL")) {
            holder.compareAndSet(cable, null);
        }
        if (!sql.contains("SET epoch")) {
            return execution.proceed();
        }
        synchronized (holder) {
            Cable owner = holder.get();
            if (owner != null && owner != cable && !owner.isCut() && cables.containsValue(owner)) {
                return 0;
            }
            Object rows = execution.proceed();
            if (rows.equals(1)) {
                holder.set(cable);
            }
            return rows;
        }
    }

    @Override
    protected void cutOff(int member) {
        cables.get(member).cut();
    }

    @Override
    protected void reconnect(int member) {
        cables.get(member).mend();
    }

    @Override
    protected NewStore create() throws IOException {
        return new JdbcStores().create(site.settings(), Path.of("unused"));
    }

    @Test
    void batchesThatGatherShareOneCommit() throws Exception {
        Rig rig = site.join().own();
        IntStream.range(0, 100).forEach(i -> rig.append(bytes(i, 100)));
        rig.store(bytes(100, 100));
        assertThat(site.number("SELECT COUNT(*) FROM @log WHERE payload_bytes > 0"))
                .isOne();
    }

    @Test
    void readsPartsOfLargeRowsAndAcrossThem() throws IOException {
        Rig rig = site.join().own();
        byte[] batch = bytes(1, 9 * Row.MAX_BYTES);
        long start = rig.store(batch);
        int[][] parts = {
            {0, 1},
            {100_000, 10},
            {Row.MAX_BYTES - 5, 1},
            {Row.MAX_BYTES - 4, 1},
            {2 * Row.MAX_BYTES - 9, 20},
            {7, 0},
            {1, batch.length - 1}
        };
        for (int[] part : parts) {
            assertThat(ByteBuffer.wrap(rig.read(List.of(new Log.Extent(start + part[0], part[1])))
                            .get(0)))
                    .isEqualTo(ByteBuffer.wrap(batch, part[0], part[1]));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"INSERT INTO \\S+store .*", "UPDATE \\S+store SET epoch .*", APPEND, "INSERT INTO \\S+members .*"
            })
    void aTakeoverSurvivesALostReply(String statement) throws IOException {
        Node node = site.join();
        node.cable.loseReplyTo(statement);
        Rig rig = node.own();
        assertThat(node.cable.hasReplyToLose()).isFalse();
        long position = rig.store(bytes(1, 10));
        assertThat(successorOf(rig).batches).containsOnlyKeys(position);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                APPEND,
                "INSERT INTO \\S+checkpoint .*",
                "UPDATE \\S+store SET checkpoint_no .*",
                "DELETE FROM \\S+log .*"
            })
    void aWriteWhoseReplyIsLostTakesEffectOnce(String statement) throws IOException {
        Node node = site.join();
        Rig rig = node.own();
        rig.store(bytes(0, 10));
        node.cable.loseReplyTo(statement);
        rig.fillTo(2);
        rig.checkpoint(bytes(1, 10));
        rig.log.release(1);
        rig.checkpoint(bytes(2, 10));
        long position = rig.store(bytes(3, 10));
        assertThat(node.cable.hasReplyToLose()).isFalse();

        Rig next = successorOf(rig);
        assertThat(next.blocks).containsExactly(bytes(2, 10));
        assertThat(next.batches).containsOnlyKeys(position);
        assertThat(next.log.segments()).containsExactly(2);
    }

    @Test
    void aMemberLearnsTheVoucherOfAnother() throws IOException {
        String voucher = "0123456789abcdef".repeat(4);
        Node first = site.join(PATIENT);
        first.store.publishVoucher(voucher);
        first.own();
        await().atMost(Rig.PATIENCE).until(() -> site.number("SELECT COUNT(*) FROM @members") == 1);

        Node second = site.join(PATIENT);
        CompletableFuture<Rig> unused = second.nextTerm().openAside();

        await().atMost(Rig.PATIENCE).until(() -> second.store.vouchers().contains(voucher));
        assertThat(first.store.vouchers()).doesNotContain(voucher);
    }

    @Test
    void withFailoverAnOwnerStandsDownAtOnceAndItsNextTermFindsTheCommitInDoubt() throws IOException {
        Node node = site.join(FAILOVER + "=true");
        Rig rig = node.own();
        cutAfterNextAppend(node.cable);
        long position = rig.append(bytes(1, 10));
        rig.log.flush();
        assertThat(lossOf(rig)).hasMessageContaining(FAILOVER).hasMessageContaining("The cable is cut");
        assertThat(rig.log.durablePosition()).isZero();
        rig.log.close();
        assertThat(node.store.members()).extracting(Member::role).containsExactly(Member.Role.STANDBY);

        CompletableFuture<Rig> next = node.nextTerm().openAside();
        awaitMoreRefusals(node.cable);
        node.cable.mend();
        assertThat(next.join().batches).containsOnlyKeys(position);
    }

    @Test
    void withoutFailoverAnOwnerWaitsAndThenLooksUpTheCommitInDoubt() throws IOException {
        Node node = site.join(FAILOVER + "=false");
        Rig rig = node.own();
        cutAfterNextAppend(node.cable);
        long first = rig.append(bytes(1, 10));
        rig.log.flush();
        awaitMoreRefusals(node.cable);
        long second = rig.append(bytes(2, 10));
        rig.settle();
        assertThat(rig.log.durablePosition()).isZero();

        node.cable.mend();
        rig.flushPast(second);
        assertThat(successorOf(rig).batches).containsOnlyKeys(first, second);
        assertThat(logged.messages).contains("DET3104I The database can be used again");
    }

    @Test
    void withoutFailoverAnOwnerStandsDownInTheEnd() throws IOException {
        Node node = site.join(FAILOVER + "=false", "sib.msgstore.jdbcConnectionRetryMaximumDuration=100");
        Rig rig = node.own();
        node.cable.cut();
        assertThat(lossOf(rig)).hasMessageContaining("jdbcConnectionRetryMaximumDuration");
    }

    @Test
    void closingDoesNotWaitForALostDatabase() throws IOException {
        Node node = site.join(FAILOVER + "=false");
        Rig rig = node.own();
        node.cable.cut();
        rig.append(bytes(1, 10));
        rig.log.flush();
        assertThatIOException().isThrownBy(rig.log::close).withMessageContaining("The cable is cut");
        assertThat(rig.log.durablePosition()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "checkpoint", "empty checkpoint", "release"})
    void anOwnerThatHasNotHeardOfItsSuccessorChangesNothing(String act) throws Exception {
        Node node = site.join(FAILOVER + "=false");
        Rig stale = node.own();
        stale.fillTo(2);
        stale.checkpoint(bytes(1, 10));
        long durable = stale.log.durablePosition();
        // Only the thread that renews is held up, as by a pause of its own.
        node.cable.fault = (sql, execution) -> {
            if (Thread.currentThread().getName().endsWith("renewer")) {
                throw node.cable.broken();
            }
            return execution.proceed();
        };
        Rig successor = site.join(HASTY).own();
        long rows = site.number("SELECT COUNT(*) FROM @log");

        switch (act) {
            case "append" -> stale.append(bytes(2, 10));
            case "release" -> stale.log.release(1);
            default -> {}
        }
        stale.log.flush();
        if (!act.equals("append")) {
            stale.log.checkpoint(
                    durable,
                    (act.equals("checkpoint") ? List.of(ByteBuffer.allocate(5)) : List.<ByteBuffer>of()).iterator());
        }
        assertThat(lossOf(stale)).isInstanceOf(DeposedException.class);
        assertThat(stale.log.durablePosition()).isEqualTo(durable);
        assertThat(site.number("SELECT COUNT(*) FROM @log")).isEqualTo(rows);
        assertThat(successorOf(successor).blocks).containsExactly(bytes(1, 10));
    }

    @Test
    void aRowThatWasPastItsFenceWinsThePositionFromTheClaim() throws Exception {
        Rig first = site.join().own();
        first.log.close();
        long position = first.log.nextPosition() - Integer.BYTES;
        Row late = Row.of(position, position + 5, first.ownership.epoch(), new byte[] {0, 0, 0, 1, 42});
        Node node = site.join();
        AtomicInteger claims = new AtomicInteger();
        node.cable.fault = (sql, execution) -> {
            if (sql.matches(APPEND) && claims.getAndIncrement() == 0) {
                site.insert(late);
            }
            return execution.proceed();
        };
        Rig second = node.own();
        assertThat(second.batches.values()).containsExactly(new byte[] {42});
        assertThat(second.log.nextPosition()).isGreaterThan(late.next());
    }

    @Test
    void aClaimOutlivesItsSegment() throws Exception {
        Rig rig = site.join().own();
        rig.fillTo(2);
        rig.checkpoint();
        rig.log.release(1);
        rig.checkpoint();
        assertThat(site.number("SELECT COUNT(*) FROM @log WHERE pos < " + Log.startOf(2)))
                .isOne();
        assertThat(successorOf(rig).log.segments()).containsExactly(2);
    }

    @Test
    void aBatchThatWasStoredInPartIsDropped() throws IOException {
        Node node = site.join();
        Rig rig = node.own();
        long whole = rig.store(bytes(1, 10));
        cutAfterNextAppend(node.cable);
        rig.append(bytes(2, 2 * Row.MAX_BYTES));
        rig.log.flush();
        lossOf(rig);

        Rig second = site.join(HASTY).own();
        assertThat(second.log.durablePosition()).isEqualTo(whole + 10);
        long later = second.store(bytes(3, 10));
        assertThat(successorOf(second).batches).containsOnlyKeys(whole, later);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anOwnerThatFindsCommitsLostHasTheLogMarkedOnceUnderANewIdentity(boolean failsOver) throws Exception {
        Node node = site.join(FAILOVER + "=" + failsOver);
        Rig rig = node.own();
        long kept = rig.store(bytes(1, 10));
        rig.store(bytes(2, 10));
        Node other = site.join(PATIENT);
        Rig standby = other.nextTerm();
        CompletableFuture<Rig> opening = standby.openAside();
        long lost = rig.store(bytes(3, 10));
        soon().until(() -> standby.batches.containsKey(lost));
        List.of(node.cable, other.cable).forEach(Cable::cut);
        awaitMoreRefusals(other.cable);
        if (failsOver) {
            lossOf(rig);
        } else {
            awaitMoreRefusals(node.cable);
        }
        loseRowsAfter(kept);

        node.cable.mend();
        assertThat(lossOf(rig)).hasMessageContaining(failsOver ? FAILOVER : "has lost commits");
        rig.log.close();
        Rig next = node.own();
        assertMarked(next, rig);
        other.cable.mend();
        next.log.close();
        assertMarked(opening.join(), rig);
        assertThat(standby.ownership.store()).isEqualTo(next.ownership.store());
    }

    @Test
    void aStandbyThatFindsCommitsLostDeposesAnOwnerThatKnowsNothingOfThem() throws Exception {
        Rig first = site.join().own();
        long kept = first.store(bytes(1, 10));
        first.store(bytes(2, 10));
        long last = first.store(bytes(3, 10));
        Node witness = site.join(PATIENT);
        Rig standby = witness.nextTerm();
        CompletableFuture<Rig> opening = standby.openAside();
        soon().until(() -> standby.batches.containsKey(last));
        witness.cable.cut();
        awaitMoreRefusals(witness.cable);
        first.log.close();
        loseRowsAfter(kept);
        Rig unaware = site.join().own();

        witness.cable.mend();
        assertThat(lossOf(unaware)).isInstanceOf(DeposedException.class);
        assertMarked(opening.join(), first);
        long later = standby.store(bytes(4, 10));
        assertThat(successorOf(standby).batches).hasSize(3).containsKey(later);
    }

    @Test
    void aLossIsFoundAndLoggedThoughItComesDuringARebuildAndItsDeclarationHasNoReply() throws Exception {
        Node node = site.join();
        Rig first = node.own();
        first.store(bytes(1, 10));
        long kept = first.store(bytes(2, 10));
        first.store(bytes(3, 10));
        first.log.close();
        AtomicInteger reads = new AtomicInteger();
        node.cable.fault = (sql, execution) -> {
            if (sql.startsWith("SELECT pos, next_pos") && reads.getAndIncrement() == 0) {
                loseRowsAfter(kept);
            }
            return execution.proceed();
        };
        node.cable.loseReplyTo("UPDATE \\S+store SET store_id .*");

        Rig next = node.own();

        assertThat(next.batches.values())
                .containsExactly(bytes(1, 10), bytes(2, 10), next.lossMark().array());
        assertThat(node.cable.hasReplyToLose()).isFalse();
        assertThat(logged.messages).anyMatch(line -> line.contains("has lost commits"));
    }

    @Test
    void aRowThatASuccessorHasReleasedIsNoLoss() throws IOException {
        Node node = site.join();
        Rig first = node.own();
        first.store(bytes(1, 10));
        Rig second = successorOf(first);
        second.fillTo(2);
        second.checkpoint();
        second.log.release(1);
        second.checkpoint();
        second.log.close();

        Rig third = node.own();

        assertThat(third.batches).isEmpty();
        assertThat(third.ownership.store()).isEqualTo(first.ownership.store());
    }

    @Test
    void aRowThatWasSeenButNeverConfirmedIsNoLoss() throws Exception {
        Node node = site.join(FAILOVER + "=true");
        Rig first = node.own();
        long kept = first.store(bytes(1, 10));
        cutAfterNextAppend(node.cable);
        long unconfirmed = first.append(bytes(2, 10));
        first.log.flush();
        lossOf(first);
        Node witness = site.join(PATIENT);
        Rig standby = witness.nextTerm();
        CompletableFuture<Rig> opening = standby.openAside();
        soon().until(() -> standby.batches.containsKey(unconfirmed));

        loseRowsAfter(kept);
        assertThat(opening.join().batches).containsOnlyKeys(kept);
        assertThat(standby.ownership.store()).isEqualTo(first.ownership.store());
    }

    private void loseRowsAfter(long position) throws Exception {
        site.execute("DELETE FROM @log WHERE pos > " + position);
        site.execute("UPDATE @store SET reached_pos = 0, owner_id = NULL");
    }

    private static void assertMarked(Rig after, Rig before) {
        assertThat(after.batches.values())
                .containsExactly(bytes(1, 10), after.lossMark().array());
        assertThat(after.ownership.store()).isNotEqualTo(before.ownership.store());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UPDATE @log SET crc = crc + 1 WHERE pos = %1$d | log at position %1$d fails its checksum
            DELETE FROM @log WHERE pos = %1$d              | log at position %1$d is missing
            DELETE FROM @log WHERE pos = %2$d              | log at position %2$d is missing
            UPDATE @checkpoint SET crc = crc + 1           | fails its checksum
            DELETE FROM @checkpoint                        | checkpoint at position
            DELETE FROM @store                             | store is missing
            UPDATE @store SET format_version = 2           | has format 2
            DROP TABLE @log                                | refuses this engine
            """)
    void damageIsRefusedAndNamed(String damage, String message) throws Exception {
        Rig rig = site.join().own();
        rig.store(bytes(1, 10));
        rig.checkpoint(bytes(2, 10));
        long middle = rig.store(bytes(3, 10)) - Integer.BYTES;
        long last = rig.store(bytes(4, 10)) - Integer.BYTES;
        rig.log.close();
        site.execute(damage.formatted(middle, last));
        assertThatIOException().isThrownBy(site.join()::own).withMessageContaining(message.formatted(middle, last));
    }

    /** Each row has its payload in hex, and says how far on the next one is. */
    @ParameterizedTest
    @CsvSource({"ffffffff01, 5", "7fffffff01, 5", "0000000201, 5", "000000010100, 6", "0000000101, 0", "'', 0"})
    void soIsNonsenseUnderARightChecksum(String payload, int step) throws Exception {
        Rig rig = site.join().own();
        rig.store(bytes(1, 10));
        long position = rig.log.durablePosition();
        rig.log.close();
        site.insert(Row.of(
                position, position + step, rig.ownership.epoch(), HexFormat.of().parseHex(payload)));

        assertThatIOException()
                .isThrownBy(site.join()::own)
                .withMessageContaining("log at position " + position + " has a wrong length");
    }

    @Test
    void aLengthThatNoRowsBearOutGetsNoMemory() throws IOException {
        Rig rig = site.join().own();
        long position = rig.store(bytes(1, 10));
        while (Log.segmentOf(rig.log.durablePosition()) == Log.segmentOf(position)) {
            rig.store(bytes(2, rig.log.segmentBytes()));
        }

        rig.log.read(List.of(new Log.Extent(position, Integer.MAX_VALUE)), unread -> {});

        assertThat(lossOf(rig)).hasMessageContaining("is missing from");
    }

    @Test
    void anEngineStaysAwayFromAnUnfinishedRestore() throws IOException {
        NewStore made = create();
        try (made) {
            assertThatIOException().isThrownBy(site.join()::own).withMessageContaining("A restore is filling");
            assertThatIOException().isThrownBy(this::create).withMessageContaining("an unfinished restore");
        }
    }

    @Test
    void servesTablesThatWereMadeFromThePrintedDdl() throws Exception {
        for (String statement : site.tables.ddl(site.dialect()).split(";", 0)) {
            site.execute(statement.strip());
        }
        Rig rig = site.join().own();
        long position = rig.store(bytes(1, 10));
        assertThat(successorOf(rig).batches).containsOnlyKeys(position);
    }

    /** Closes a log, and opens it in a new member. */
    Rig successorOf(Rig rig) throws IOException {
        rig.log.close();
        return site.join().own();
    }

    static Throwable lossOf(Rig rig) {
        rig.await(() -> false);
        return rig.losses.get(0);
    }

    private static void cutAfterNextAppend(Cable cable) {
        AtomicInteger appends = new AtomicInteger();
        cable.fault = (sql, execution) -> {
            Object result = execution.proceed();
            if (sql.matches(APPEND) && appends.getAndIncrement() == 0) {
                cable.cut();
                throw cable.broken();
            }
            return result;
        };
    }

    static void awaitMoreRefusals(Cable cable) {
        int before = cable.refusals.get();
        soon().until(() -> cable.refusals.get() > before + 4);
    }
}
