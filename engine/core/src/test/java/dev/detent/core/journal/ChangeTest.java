package dev.detent.core.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.core.index.Backlog;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.BranchId;
import dev.detent.wire.Encoder;
import dev.detent.wire.Formats;
import dev.detent.wire.MalformedException;
import dev.detent.wire.Source;
import dev.detent.wire.admin.Entity;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Right;
import dev.detent.wire.link.Advert;
import dev.detent.wire.link.Milestone;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChangeTest {
    private static final long KEY = Backlog.key(0, 1L << 40);
    private static final BranchId BRANCH = new BranchId(-7, "0a0b", "ff");
    private static final Profile PROFILE =
            new Profile(new TreeMap<>(Map.of("MAXDEPTH", "5", "DESCR", "größe")), -1, 1L << 41);

    private static final List<Change> SAMPLES = List.of(
            new Change.Clock(1L << 41, -5, "boot", 7),
            new Change.Counters(1, 2, Long.MAX_VALUE, 1),
            new Change.QueueDefined(3, Address.queue("größe"), PROFILE),
            new Change.Subscribed(
                    4, new Source(Address.topic("news"), "a = 'b'", true, "name", true, false), "client", PROFILE),
            new Change.Subscribed(
                    5, Source.of(Address.topic("news"), null, false), "client 1", Profile.of(Map.of(), 0)),
            new Change.Cleared(6),
            new Change.Deleted(7),
            new Change.Indexed(8, 9L << 32, 10, -11, Integer.MIN_VALUE, Long.MAX_VALUE, 3),
            new Change.Moved(12, 13L << 32),
            new Change.Discarded(14),
            new Change.Enqueued(15, KEY, 16, 1L << 42, 1L << 43, 17, 18),
            new Change.Counted(18, KEY, 19, 20),
            new Change.Acknowledged(20, KEY),
            new Change.Expired(21, KEY),
            new Change.DeadLettered(22, KEY),
            new Change.Chained(23, LongList.of(24, 25)),
            new Change.Joined(26, new UUID(-27, 28), "ada", 1L << 44),
            new Change.Completed(29, 30, 31),
            new Change.Left(32),
            new Change.Prepared(
                    BRANCH,
                    "client",
                    "ada",
                    33,
                    List.of(new Change.Prepared.Send(new Change.Put(34, 9, 35, 36), List.of(37L, 38L))),
                    List.of(new Change.Prepared.Hold(39, KEY))),
            new Change.Heuristic(BRANCH, "client", "ada", 40, true),
            new Change.Resolved(BRANCH),
            new Change.UserSet("ada", "hash", true, List.of("apps", "ops")),
            new Change.UserSet("ada", null, false, List.of()),
            new Change.Authority(
                    new Entity(Entity.Kind.GROUP, "apps"), ObjectType.QUEUE, "APP.**", Set.of(Right.PUT, Right.GET)),
            new Change.Authority(Entity.subject("CN=ada"), ObjectType.TOPICSTR, "news", null),
            new Change.ObjectSet(AdminCommand.Subject.MODEL, "replies", PROFILE),
            new Change.ObjectSet(AdminCommand.Subject.TOPIC, "news", null),
            new Change.Transferred(41, KEY),
            new Change.Purged(41, KEY),
            new Change.Restored(),
            new Change.Held(true),
            new Change.Doubted(List.of(new Change.Doubt(42, 1L << 45, 43))),
            new Change.Believed(),
            new Change.Linked(46, "A.B", "B", "store", new Milestone(47, -48)),
            new Change.Dispatched(49, 50, -51, LongList.of(KEY, ~KEY)),
            new Change.Advanced(52, new Milestone(53, -54)),
            new Change.Switched("A.B", true),
            new Change.Learned("A.B", Advert.way("C", List.of("B")), true),
            new Change.Owned("store"),
            new Change.Formatted(1),
            new Change.Retained(44, "NEWS", 1L << 50, PROFILE),
            new Change.Trimmed(45, 1L << 51));

    @Test
    void everyRecordReadsBackAsItWasWritten() {
        Encoder batch = new Encoder(16);
        SAMPLES.forEach(change -> change.write(batch));
        List<Change> read = new ArrayList<>();
        Journal.replay(batch.view(), read::add);
        assertThat(read).isEqualTo(SAMPLES);
    }

    /** Stores hold these bytes. A change needs a new format level: see docs/records.md. */
    @Test
    void everyRecordKeepsItsBytes() throws IOException {
        Path file = Path.of("src/test/formats/records-" + Formats.LEVEL + ".txt");
        List<String> lines = new ArrayList<>();
        for (Change change : SAMPLES) {
            Encoder out = new Encoder(16);
            change.write(out);
            lines.add(change.getClass().getSimpleName() + " " + HexFormat.of().formatHex(out.toBytes()));
        }
        if (Boolean.getBoolean("pin")) {
            Files.write(file, lines);
        }

        assertThat(lines).containsExactlyElementsOf(Files.readAllLines(file));
    }

    @Test
    void everyKindHasASample() {
        assertThat(kindsOf(Change.class)).allMatch(kind -> SAMPLES.stream().anyMatch(kind::isInstance));
    }

    @Test
    void anUnknownRecordIsRefused() {
        assertThatThrownBy(() -> Journal.replay(ByteBuffer.wrap(new byte[] {127}), change -> {}))
                .isInstanceOf(MalformedException.class)
                .hasMessageContaining("127");
    }

    private static Stream<Class<?>> kindsOf(Class<?> type) {
        return type.isSealed()
                ? Arrays.stream(type.getPermittedSubclasses()).flatMap(ChangeTest::kindsOf)
                : Stream.of(type);
    }
}
