package dev.detent.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.Condition.Operator;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ConditionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10         | GT  | 9          | true
            10         | LT  | 9          | false
            10         | EQ  | 010        | true
            10         | LE  | 10         | true
            10         | GE  | 11         | false
            NOLIMIT    | GT  | 999999999  | true
            ASPARENT   | GT  | 5          | false
            ASPARENT   | NE  | 5          | true
            ''         | LT  | 5          | false
            ''         | EQ  | ' '        | true
            900, 5000  | LT  | 1000       | true
            2027-01-02 | GT  | 2026-12-31 | true
            orders     | EQ  | ORDERS     | false
            orders     | LK  | ord*       | true
            orders     | LK  | ord        | false
            orders     | NL  | ord*       | false
            A, BC      | CT  | BC         | true
            A, BC      | EX  | B          | true
            A, BC      | CTG | B*         | true
            A, BC      | EXG | B*         | false
            """)
    void comparesAsMqDoes(String actual, Operator operator, String value, boolean met) {
        assertThat(new Condition("X", operator, value).test(Map.of("X", actual)))
                .isEqualTo(met);
    }

    @ParameterizedTest
    @EnumSource
    void isNeverMetByARowWithoutTheAttribute(Operator operator) {
        assertThat(new Condition("X", operator, "1")).rejects(Map.of("Y", "1"));
    }
}
