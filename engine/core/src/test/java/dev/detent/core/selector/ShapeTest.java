package dev.detent.core.selector;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            JMSCorrelationID='ID:1''2'            | JMSCorrelationID = ?
            a in ('x','y' , 'z') or b IN ('x')    | a IN (?) OR b IN (?)
            n between -5 and +7.5 AND (n - 1) > 2 | n BETWEEN ? AND ? AND (n - ?) > ?
            not ok = true AND s like 'a%'         | NOT ok = ? AND s LIKE ?
            """)
    void literalsAndSpacingMakeNoDifference(String selector, String shape) {
        assertThat(Selector.parse(selector).shape()).isEqualTo(shape);
    }

    @Test
    void aLongOneIsCut() {
        assertThat(Selector.parse("a = 1 OR ".repeat(1000) + "b").shape())
                .hasSize(259)
                .endsWith("...");
    }
}
