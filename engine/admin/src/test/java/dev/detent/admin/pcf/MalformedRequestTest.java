package dev.detent.admin.pcf;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.message.BodyKind;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MalformedRequestTest extends PcfFixture {
    /** The header has the integers 0 to 8, the name 9 to 14, and the type 15 to 18. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            0,  2,           3001
            0,  0,           3001
            1,  40,          3002
            2,  0,           3003
            2,  4,           3003
            3,  25,          3007
            4,  2,           3004
            5,  0,           3005
            8,  -1,          3006
            8,  1,           3016
            8,  2147483647,  3016
            9,  99,          3013
            9,  6,           3024
            9,  9,           3256
            10, 0,           3010
            10, 20,          3010
            10, 25,          3010
            10, -24,         3010
            10, 2147483644,  3016
            11, 2013,        3019
            12, 99999,       3049
            12, -3,          3049
            13, -1,          3011
            13, 2147483647,  3010
            13, 0,           4008
            16, 20,          3009
            18, 7,           3022
            """)
    void aWrongFieldHasItsOwnReason(int index, int value, int reason) throws IOException {
        assertFails(create().set(index, value), reason);
        assertThat(engine.changes).isEmpty();
    }

    @Test
    void aRequestThatIsCutAnywhereChangesNothing() throws IOException {
        byte[] whole = create().number(15, 10).toArray();
        for (int length = 0; length < whole.length; length++) {
            serve(Arrays.copyOf(whole, length));
            assertFailed(3016);
        }
        assertThat(engine.changes).isEmpty();
    }

    @Test
    void parametersMustBeKnownSingleAndInTheirOwnStructure() throws IOException {
        assertFails(create().number(1999, 1), 3014, 1012, 1999);
        assertFails(create().text(3999, "x"), 3015, 1012, 3999);
        assertFails(create().text(15, "10"), 3015, 1012, 15);
        assertFails(create().numbers(15, 10), 3047, 1012, 15);
        assertFails(create().number(TYPE, 1), 3017, 1012, TYPE);
        assertFails(create().text(NAME, "R"), 3018, 1012, NAME);
        assertFails(create().filter(3, 4, 0), 3243, 1012, 3);
        assertFails(create().number(1006, 2), 3025, 1012, 1006);
        assertFails(command(CREATE).text(NAME, "Q"), 3019, 1012, TYPE);
        assertThat(engine.changes).isEmpty();
    }

    @Test
    void listsAndFiltersAreChecked() throws IOException {
        assertFails(inquiry().structure(5, 16, SELECTORS, -1), 3027);
        assertFails(inquiry().structure(5, 20, SELECTORS, Integer.MAX_VALUE, 3), 3028);
        assertFails(inquiry().numbers(SELECTORS, 3, 3), 3026, 1014, 3);
        assertFails(inquiry().numbers(SELECTORS, 9999), 2067, 1014, 9999);
        assertFails(inquiry().filter(3, 18, 0), 3242);
        assertFails(inquiry().filter(2013, 7, "x"), 3246);
        assertFails(inquiry().filter(3, 2, "x"), 3247);
        assertFails(inquiry().structure(14, 24, 2013, 2, 0, -1), 3244);
        assertFails(inquiry().filter(3, 4, 0).filter(15, 4, 0), 3248);
        assertFails(command(17).text(NAME, "*").filter(36, 4, 0), 3243);
        assertThat(engine.changes).isEmpty();
    }

    @Test
    void theMessageMustBeBytesInTheAdminFormat() throws IOException {
        properties.put("JMS_IBM_Format", "MQSTR   ");
        assertFails(create(), 3023);
        properties.put("JMS_IBM_Format", "MQADMIN ");
        assertSucceeds(create());
        kind = BodyKind.TEXT;
        assertFails(create(), 3023);
    }

    @Test
    void textThatCannotBeReadIsNotGuessedAt() throws IOException {
        assertFails(create().text(2013, 1208, new byte[] {(byte) 0xE9}), 3049, 1012, 2013);
        properties.put("JMS_IBM_Character_Set", "UTF-16LE");
        assertFails(command(9).text(NAME, 0, "orders".getBytes(UTF_16LE)), 3049);
    }

    @Test
    void anyDamageGetsAWellFormedAnswer() throws IOException {
        engine.queues.add(Map.of("QUEUE", "Q", "TYPE", "QLOCAL", "CURDEPTH", "1", "DESCR", "d", "QTIME", ""));
        List<byte[]> samples = List.of(
                create().text(2013, "text")
                        .number(276, 600)
                        .text(2119, " ")
                        .number(5, 1)
                        .toArray(),
                inquiry().numbers(SELECTORS, 3, 2013).filter(3, 4, 0).toArray(),
                command(41)
                        .text(NAME, "Q")
                        .number(1103, 1105)
                        .filter(3129, 18, "1*")
                        .toArray(),
                command(38).number(1017, 1).text(3014, "DISPLAY QLOCAL(Q) ALL").toArray());
        Random random = new Random(20);
        Set<Integer> reasons = new HashSet<>();
        for (int round = 0; round < 20_000; round++) {
            byte[] request = samples.get(round % samples.size()).clone();
            for (int hits = 1 + random.nextInt(3); hits > 0; hits--) {
                request[random.nextInt(request.length)] = (byte) random.nextInt(random.nextBoolean() ? 256 : 42);
            }
            engine.changes.clear();
            serve(request);

            int reason = reply(0)[7];
            reasons.add(reason);
            assertThat(reply(-1)[5]).as("the last flag in round %d", round).isOne();
            assertThat(reason).as("the reason in round %d", round).isNotEqualTo(2195);
            if (reason != 0) {
                assertFailed(reason);
            }
        }
        assertThat(reasons).contains(0).hasSizeGreaterThan(25);
    }

    private Bytes inquiry() {
        return command(INQUIRE).text(NAME, "*");
    }
}
