package dev.detent.core.selector;

import static dev.detent.core.selector.Samples.message;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.detent.wire.Refusal;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectorSyntaxTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a =                      | 4  | an identifier, a literal or '(', not the end
            a == 1                   | 4  | an identifier, a literal or '(', not '='
            a = NULL                 | 5  | an identifier, a literal or '(', not 'NULL'
            %a IS NULL               | 1  | an identifier, a literal or an operator, not '%'
            a.b = 1                  | 2  | an identifier, a literal or an operator, not '.'
            a = ‘b’                  | 5  | an identifier, a literal or an operator, not U+2018
            1a IS NULL               | 2  | an operator or the end, not an identifier
            a = 1 = 2                | 7  | an operator or the end, not '='
            a = 1)                   | 6  | an operator or the end, not ')'
            '😀' = a 'b'             | 9  | an operator or the end, not a string
            (a = 1                   | 7  | ')', not the end
            a != 1                   | 3  | '<>' or 'NOT', not '!'
            a = "b"                  | 5  | single quotes around a string, not double ones
            a = 'b                   | 5  | a closing quote for this string
            a = 'b''                 | 5  | a closing quote for this string
            a NOT NULL               | 7  | 'BETWEEN', 'IN' or 'LIKE', not 'NULL'
            a IS TRUE                | 6  | 'NULL', not 'TRUE'
            a BETWEEN 1 OR 2         | 13 | 'AND', not 'OR'
            a IN 'b'                 | 6  | '(', not a string
            a IN ()                  | 7  | a string, not ')'
            a IN ('b',)              | 11 | a string, not ')'
            a NOT IN (1,2,3)         | 11 | a string, not a number
            a LIKE 7                 | 8  | a string, not a number
            a LIKE b                 | 8  | a string, not an identifier
            a LIKE 'b' ESCAPE ''     | 19 | one escape character
            a LIKE 'b' ESCAPE 'xy'   | 19 | one escape character
            a LIKE 'b!' ESCAPE '!'   | 8  | a pattern that does not end in its escape character
            'a' IN ('a')             | 1  | an identifier before 'IN', 'LIKE' or 'IS'
            a + 1 IS NULL            | 1  | an identifier before 'IN', 'LIKE' or 'IS'
            a = 9223372036854775808  | 5  | a number in the range of long
            a = 0x10000000000000000  | 5  | a number in the range of long
            a = 09                   | 5  | an octal number (it starts with 0) in the range of long
            a = 1e999                | 5  | a number in the range of double
            a = 1e-999               | 5  | a number in the range of double
            a = 1e39f                | 5  | a number in the range of float
            a = 1_                   | 6  | an operator or the end, not an identifier
            5                        | 1  | a condition, not a number
            'a'                      | 1  | a condition, not a string
            a + 1                    | 1  | a condition, not a number
            NOT 1                    | 5  | a condition, not a number
            a AND 'b'                | 7  | a condition, not a string
            JMSType OR a             | 1  | a condition, not a string
            a > 'foo'                | 5  | a number, not a string
            'foo' <= TRUE            | 1  | a number, not a string
            a >= FALSE               | 6  | a number, not a condition
            a BETWEEN 'foo' AND 'g'  | 11 | a number, not a string
            a BETWEEN 1 AND 'g'      | 17 | a number, not a string
            JMSType BETWEEN 1 AND 2  | 1  | a number, not a string
            'a' + 1 = 2              | 1  | a number, not a string
            a * TRUE = 2             | 5  | a number, not a condition
            -'a' = 2                 | 2  | a number, not a string
            1 = 'a'                  | 5  | a number, not a string
            JMSDeliveryMode = 2      | 19 | a string, not a number
            JMSPriority LIKE '4'     | 1  | a string, not a number
            JMSReplyTo IS NULL       | 1  | a header field that selectors can test, not JMSReplyTo
            """)
    void saysWhereAndWhatWasExpected(String selector, int column, String expected) {
        assertThat(refusal(selector)).isEqualTo("The selector is invalid at column %d: expected %s", column, expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"NULL", "TRUE", "FALSE", "NOT", "AND", "OR", "BETWEEN", "LIKE", "IN", "IS", "ESCAPE"})
    void keywordsAreNotIdentifiers(String keyword) {
        assertThat(refusal(keyword + " = 0")).contains("column");
        assertThat(refusal(keyword.toLowerCase(Locale.ROOT) + " > 0")).contains("column");
    }

    @Test
    void takesJavasWhiteSpaceAndKeepsTheText() {
        String text = " a\t=\f1\r\nAND(a<2) ";
        assertThat(matches(text)).isTrue();
        assertThat(Selector.parse(text).text()).isEqualTo(text);
    }

    @Test
    void longChainsNeedNoStack() {
        assertThat(matches("b OR ".repeat(13_000) + "a=1")).isTrue();
        assertThat(matches("(a=1)AND".repeat(8_000) + "(a=1)")).isTrue();
        assertThat(matches("a+".repeat(32_000) + "a = 32001")).isTrue();
        assertThat(matches("a*".repeat(32_000) + "a = 1")).isTrue();
    }

    @Test
    void longTokensAndListsNeedNoStack() {
        assertThat(matches("a = 1." + "0".repeat(65_000))).isTrue();
        assertThat(refusal("a = " + "1_".repeat(32_000) + "1")).contains("range of long");
        assertThat(matches("JMSType <> '" + "''".repeat(32_000) + "'")).isTrue();
        String choices = IntStream.range(0, 9_000).mapToObj(i -> "'" + i + "',").collect(joining());
        assertThat(matches("JMSType IN (" + choices + "'car')")).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"(, )", "'NOT ', ''", "-, ''"})
    void limitsNesting(String open, String close) {
        assertThat(matches(open.repeat(100) + "a = 1" + close.repeat(100))).isTrue();
        assertThat(refusal(open.repeat(101) + "a = 1" + close.repeat(101))).contains("at most 100 levels");
        assertThat(refusal(open.repeat(16_000))).contains("at most 100 levels");
    }

    @Test
    void limitsLength() {
        assertThat(matches("a=1" + " ".repeat(65_533))).isTrue();
        assertThat(refusal("a=1" + " ".repeat(65_534)))
                .isEqualTo("A selector of 65537 characters is over the limit of 65536");
    }

    @Test
    void limitsPatterns() {
        assertThat(matches("JMSType LIKE '" + "%".repeat(1024) + "'")).isTrue();
        assertThat(refusal("JMSType LIKE '" + "%".repeat(1025) + "'")).contains("at most 1024 characters");
    }

    private static boolean matches(String selector) {
        return Selector.parse(selector).matches(message(Map.of("a", 1)), 1);
    }

    private static String refusal(String selector) {
        Refusal refusal = catchThrowableOfType(Refusal.class, () -> Selector.parse(selector));
        assertThat(refusal).as(selector).isNotNull();
        assertThat(refusal.code()).isEqualTo(Refusal.Code.INVALID_SELECTOR);
        return refusal.reason();
    }
}
