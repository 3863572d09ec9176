package dev.detent.core.selector;

import static dev.detent.core.selector.Samples.header;
import static dev.detent.core.selector.Samples.message;
import static dev.detent.core.selector.Samples.truth;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.message.EncodedMessage;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectorMatchTest {
    private static final EncodedMessage MESSAGE = message(Map.ofEntries(
            entry("yes", true),
            entry("no", false),
            entry("tiny", (byte) 100),
            entry("small", (short) 30_000),
            entry("five", 5),
            entry("top", Integer.MAX_VALUE),
            entry("least", Long.MIN_VALUE),
            entry("most", Long.MAX_VALUE),
            entry("tenth", 0.1f),
            entry("half", 0.5),
            entry("nan", Double.NaN),
            entry("color", "blue"),
            entry("digit", "2"),
            entry("quoted", "it's"),
            entry("empty", ""),
            entry("raw", new byte[] {1}),
            entry("$größe_1", 7),
            entry("𝒳", 8),
            entry("ın", 9),
            entry("JMSXGroupID", "g")));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            # Logic and its precedence
            yes                                   | TRUE
            no                                    | FALSE
            none                                  | UNKNOWN
            five                                  | UNKNOWN
            yes AND yes                           | TRUE
            yes AND no                            | FALSE
            yes AND none                          | UNKNOWN
            none AND no                           | FALSE
            no AND none                           | FALSE
            none AND none                         | UNKNOWN
            no OR no                              | FALSE
            none OR yes                           | TRUE
            yes OR none                           | TRUE
            no OR none                            | UNKNOWN
            NOT NOT yes                           | TRUE
            NOT no AND no                         | FALSE
            NOT five = 6                          | TRUE
            yes OR yes AND no                     | TRUE
            (yes OR yes) AND no                   | FALSE
            true and not False                    | TRUE
            # Identifiers
            Five IS NULL                          | TRUE
            five is not null                      | TRUE
            five IS NULL                          | FALSE
            none IS NOT NULL                      | FALSE
            $größe_1 = 7 AND 𝒳 = 8 AND ın = 9     | TRUE
            notes IS NULL AND android IS NULL     | TRUE
            JMSXGroupID = 'g'                     | TRUE
            # Comparisons
            five = 5 AND five <> 6 AND 5 = five   | TRUE
            five >= 5 AND five <= 5               | TRUE
            five > 5 OR five < 5                  | FALSE
            color = 'blue' AND color <> 'Blue'    | TRUE
            color = 'blue '                       | FALSE
            quoted = 'it''s' AND empty = ''       | TRUE
            quoted <> '''' AND color <> 'AND'     | TRUE
            yes = TRUE AND yes <> no              | TRUE
            (five > 1) = yes                      | TRUE
            none = 5                              | UNKNOWN
            none <> none                          | UNKNOWN
            # Unlike types
            digit > 1                             | FALSE
            digit = 2 OR digit <> 2               | FALSE
            five = '5' OR five <> '5'             | FALSE
            yes = 1 OR yes = 'true'               | FALSE
            color > digit OR color < digit        | FALSE
            yes >= yes                            | FALSE
            raw = raw OR raw <> 'x'               | FALSE
            digit + 1 = 3                         | UNKNOWN
            +digit = 2                            | UNKNOWN
            # Arithmetic
            1 + 2 * 3 - 4 / 2 = five              | TRUE
            (1 + 2) * 3 = 9                       | TRUE
            10 - 3 - 2 = five AND 20 / 2 / 2 = 5  | TRUE
            five-1 = 4 AND five - -1 = 6          | TRUE
            - five + five = 0 AND - -five = +five | TRUE
            five / 2 = 2 AND -five / 2 = -2       | TRUE
            five / 2.0 = 2.5                      | TRUE
            tiny + tiny = 200                     | TRUE
            small * 2 = 60000                     | TRUE
            top + 1 < 0 AND top + 1L > 0          | TRUE
            most + 1 = least AND -least = least   | TRUE
            most > most - 1                       | TRUE
            tenth = 0.1                           | FALSE
            tenth = 0.1f                          | TRUE
            16777217 = 16777216f                  | TRUE
            16777217 = 16777216d                  | FALSE
            0.0 = -0.0                            | TRUE
            nan = nan OR nan < 1 OR nan >= 1      | FALSE
            nan <> nan                            | TRUE
            five / 0 = 1                          | UNKNOWN
            half / -0.0 < 1                       | UNKNOWN
            none + 1 < 10                         | UNKNOWN
            # Literals
            least = -9223372036854775808          | TRUE
            most = 9223372036854775807L           | TRUE
            -2147483648 - 1 = top                 | TRUE
            2147483648 + top > 0                  | TRUE
            035 = 29 AND 0x1d = 29 AND 0X1Dl = 29 | TRUE
            0b101 = five AND 1_000 = 1000         | TRUE
            0xFFFFFFFF = -1 AND 0xFFFFFFFFL > 0   | TRUE
            0x8000000000000000 = least            | TRUE
            -0x10 = -16 AND 0x1e+1 = 31           | TRUE
            7E3 = 7000 AND -57.9E2 = -5790        | TRUE
            7. = 7 AND .7e+1 = 7 AND 09.0 = 9     | TRUE
            0 = 0. AND 0e9 = 0f AND 0x0p1 = 00    | TRUE
            0x1p-1 = half AND 0x.8P0f = half      | TRUE
            # BETWEEN
            five BETWEEN 5 AND 5                  | TRUE
            five BETWEEN 6 AND 4                  | FALSE
            five + 1 between half and 2 * 3 and yes | TRUE
            five NOT BETWEEN 1 AND 5              | FALSE
            five NOT BETWEEN 6 AND 9              | TRUE
            five BETWEEN none AND 9               | UNKNOWN
            five BETWEEN none AND 4               | FALSE
            five NOT BETWEEN none AND 4           | TRUE
            digit BETWEEN 1 AND 3                 | FALSE
            digit NOT BETWEEN 5 AND 9             | FALSE
            # IN and LIKE
            color IN ('red', 'blue', 'blue')      | TRUE
            color IN ('BLUE')                     | FALSE
            color NOT IN ('red')                  | TRUE
            color NOT IN ('red', 'blue')          | FALSE
            none IN ('a')                         | UNKNOWN
            none NOT IN ('a')                     | UNKNOWN
            five IN ('5') OR five NOT IN ('5')    | FALSE
            color NOT LIKE 'r%'                   | TRUE
            color NOT LIKE 'b%'                   | FALSE
            none LIKE '%'                         | UNKNOWN
            none NOT LIKE '%'                     | UNKNOWN
            five LIKE '%' OR five NOT LIKE 'x'    | FALSE
            # Header fields
            JMSType = 'car' AND JMSPriority = 4   | TRUE
            JMSDeliveryMode = 'PERSISTENT'        | TRUE
            JMSCorrelationID IN ('order-1')       | TRUE
            JMSTimestamp = 1700000000000          | TRUE
            JMSExpiration - JMSTimestamp = 500    | TRUE
            JMSMessageID = 'ID:0000000000000001000000000000000200000000000000ff' | TRUE
            jmstype IS NULL                       | TRUE
            """)
    void evaluates(String selector, String expected) {
        assertThat(truth(selector, MESSAGE)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            123      | '12%3'                | TRUE
            12993    | '12%3'                | TRUE
            1234     | '12%3'                | FALSE
            lose     | 'l_se'                | TRUE
            loose    | 'l_se'                | FALSE
            ""       | ''                    | TRUE
            ""       | '%%'                  | TRUE
            ""       | '_'                   | FALSE
            a        | ''                    | FALSE
            aab      | '%ab'                 | TRUE
            aba      | 'ab%ba'               | FALSE
            abc      | 'a.c'                 | FALSE
            a\\c     | 'a\\_'                | TRUE
            _foo     | '\\_%' ESCAPE '\\'    | TRUE
            bar      | '\\_%' ESCAPE '\\'    | FALSE
            _foo%foo | 'A_fo_A%f%' ESCAPE 'A' | TRUE
            a!b      | 'a!!!b' ESCAPE '!'    | TRUE
            %        | '%%' ESCAPE '%'       | TRUE
            x        | '%%' ESCAPE '%'       | FALSE
            😀       | '_'                   | TRUE
            😀       | '__'                  | FALSE
            😀       | '%__'                 | FALSE
            a%       | 'a😀%' ESCAPE '😀'    | TRUE
            """)
    void matchesPatterns(String value, String pattern, String expected) {
        assertThat(truth("v LIKE " + pattern, message(Map.of("v", value)))).isEqualTo(expected);
    }

    @Test
    void wildcardsMatchLineBreaks() {
        assertThat(truth("v LIKE 'a_b%c'", message(Map.of("v", "a\nb\r\nc")))).isEqualTo("TRUE");
    }

    @Test
    void manyWildcardsDoNotBacktrackWithoutEnd() {
        EncodedMessage message = message(Map.of("v", "a".repeat(100_000)));
        assertThat(truth("v LIKE '" + "%a".repeat(500) + "%b'", message)).isEqualTo("FALSE");
    }

    @Test
    void absentValuesAreNull() {
        EncodedMessage bare = message(header(false, 0, null, null), Collections.singletonMap("set", null));
        assertThat(truth("JMSType IS NULL AND JMSCorrelationID IS NULL AND set IS NULL", bare))
                .isEqualTo("TRUE");
        assertThat(truth("JMSDeliveryMode = 'NON_PERSISTENT' AND JMSExpiration = 0", bare))
                .isEqualTo("TRUE");
    }

    @Test
    void correlationBytesReadAsHex() {
        EncodedMessage message = message(header(true, 0, new byte[] {1, -1}, null), Map.of());
        assertThat(truth("JMSCorrelationID = 'ID:01ff'", message)).isEqualTo("TRUE");
    }

    @Test
    void theDeliveryCountComesFromTheEngineNotTheSender() {
        EncodedMessage message = message(Map.of("JMSXDeliveryCount", 7));
        assertThat(truth("NOT JMSRedelivered AND JMSXDeliveryCount = 1", message))
                .isEqualTo("TRUE");
        assertThat(Selector.parse("JMSRedelivered AND JMSXDeliveryCount = 2").matches(message, 2))
                .isTrue();
    }
}
