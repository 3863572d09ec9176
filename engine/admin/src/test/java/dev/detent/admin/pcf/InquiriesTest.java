package dev.detent.admin.pcf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.ScriptedEngine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InquiriesTest extends PcfFixture {
    @Test
    void aReplyHasMqsLayout() throws IOException {
        engine.queues.add(Map.of("QUEUE", "é", "TYPE", "QLOCAL", "CURDEPTH", "5000000000", "CAPEXPRY", "NOLIMIT"));

        serve(command(INQUIRE).text(NAME, "é").numbers(SELECTORS, 3, 276, 2029));

        assertThat(reply(0))
                .startsWith(2, 36, 1, INQUIRE, 1, 1, 0, 0, 4, 4, 68, NAME, 1208, 48)
                .endsWith(3, 16, TYPE, 1, 3, 16, 276, -1, 3, 16, 3, 999_999_999);
        assertThat(new String(replies.get(0).body(), 56, 48, UTF_8)).isEqualTo("é" + " ".repeat(46));
    }

    @Test
    void statusHasLocalTimesAndMarksWhatIsNotAvailable() throws IOException {
        engine.queues.add(Map.of("QUEUE", "Q", "QTIME", "", "LASTPUT", "2026-12-31T23:04:05Z"));
        engine.queues.add(Map.of("QUEUE", "R", "QTIME", "1000, 2500", "LASTPUT", ""));

        serve(command(41).text(NAME, "*").numbers(1026, 1226));
        assertThat(reply(0)).endsWith(3, 16, 1103, 1105, 5, 24, 1226, 2, -1, -1);
        assertThat(reply(1)).endsWith(1226, 2, 1000, 2500);

        serve(command(41).text(NAME, "Q"));
        assertThat(new String(replies.get(0).body(), UTF_8)).contains("2027-01-01  ", "01.04.05");
    }

    @Test
    void namesArePaddedToTheLongest() throws IOException {
        engine.queues.add(Map.of("QUEUE", "A", "TYPE", "QALIAS"));
        engine.queues.add(Map.of("QUEUE", "B".repeat(49), "TYPE", "QLOCAL"));

        serve(command(18).text(NAME, "*"));

        assertThat(reply(0)).startsWith(2, 36, 1, 18, 1, 1, 0, 0, 2, 6, 124, 3011, 1208, 2, 49);
        assertThat(reply(0)).endsWith(5, 24, 1261, 2, 3, 1);
        assertThat(new String(replies.get(0).body(), 60, 98, UTF_8)).isEqualTo("A" + " ".repeat(48) + "B".repeat(49));
    }

    @Test
    void noMatchIsAnErrorExceptForNames() throws IOException {
        assertFails(command(INQUIRE).text(NAME, "*"), 2085);
        assertSucceeds(command(18).text(NAME, "*"));
        assertThat(reply(0)).endsWith(6, 24, 3011, 1208, 0, 48, 5, 16, 1261, 0);
    }

    @ParameterizedTest
    @CsvSource({"1, 3", "2, 1", "3, 4", "4, 6", "5, 9", "6, 7"})
    void eachIntegerOperatorFilters(int operator, int matches) throws IOException {
        defineQueues(10, "");

        assertSucceeds(command(INQUIRE).text(NAME, "*").filter(3, operator, 3));
        assertThat(replies).hasSize(matches);
    }

    @Test
    void filtersSeeValuesAsRepliesShowThem() throws IOException {
        engine.queues.add(Map.of("QUEUE", "A", "PUT", "DISABLED", "DESCR", "Orders in", "CAPEXPRY", "NOLIMIT"));
        engine.queues.add(Map.of("QUEUE", "B", "PUT", "ENABLED", "DESCR", "Invoices", "CAPEXPRY", "60"));

        assertThat(matching(inquiry().filter(10, 2, 1))).containsExactly('A');
        assertThat(matching(inquiry().filter(276, 4, 0))).containsExactly('B');
        assertThat(matching(inquiry().filter(2013, 18, "Ord*  "))).containsExactly('A');
        assertThat(matching(inquiry().filter(2013, 21, "Ord*"))).containsExactly('B');
        assertThat(matching(inquiry().filter(2119, 2, "CAPEXPRY(60)"))).containsExactly('B');
    }

    @Test
    void aLongListingIsNumberedAndSentWhileItIsRead() throws IOException {
        defineQueues(5000, "");
        List<Integer> pagesAtEachBatch = new ArrayList<>();
        replyQueue = batch -> pagesAtEachBatch.add(engine.pages) && replies.addAll(batch);

        serve(inquiry());

        assertThat(replies).hasSize(5000);
        for (int i = 0; i < 5000; i++) {
            assertThat(Arrays.copyOfRange(reply(i), 4, 8)).containsExactly(i + 1, i == 4999 ? 1 : 0, 0, 0);
        }
        assertThat(pagesAtEachBatch).hasSizeGreaterThan(10).doesNotHaveDuplicates();
    }

    @Test
    void aListingStopsWhenItsRepliesAreRefused() throws IOException {
        defineQueues(5000, "");
        replyQueue = batch -> batch.size() <= 2 && replies.addAll(batch);

        serve(inquiry());

        assertThat(engine.pages).isLessThan(500 / ScriptedEngine.PAGE);
        assertThat(reply(0)[7]).isEqualTo(2102);
        assertThat(reply(1)).endsWith(1, 2, 3008, 0);
    }

    @Test
    void aListingStopsAtItsLimit() throws IOException {
        defineQueues(100, "x".repeat(1 << 20));
        List<Integer> sizes = new ArrayList<>();
        replyQueue = batch -> {
            batch.forEach(reply -> sizes.add(reply.body().length));
            replies.clear();
            return replies.addAll(batch);
        };

        serve(inquiry());

        assertThat(sizes).hasSize(64 + 2);
        assertThat(reply(-2)[7]).isEqualTo(3209);
        assertThat(reply(-1)).endsWith(1, 2, 3008, 0);
    }

    private Bytes inquiry() {
        return command(INQUIRE).text(NAME, "*");
    }

    /** The first letter of each name. */
    private List<Character> matching(Bytes request) throws IOException {
        assertSucceeds(request);
        return replies.stream().map(reply -> (char) reply.body()[56]).toList();
    }

    private void defineQueues(int count, String description) {
        for (int i = 0; i < count; i++) {
            engine.queues.add(Map.of("QUEUE", "Q" + i, "TYPE", "QLOCAL", "CURDEPTH", "" + i, "DESCR", description));
        }
    }
}
