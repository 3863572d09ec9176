package dev.detent.store.jdbc.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlErrorsTest {
    @ParameterizedTest
    @CsvSource({
        "28P01, password authentication failed, true",
        "72000, ORA-01017: invalid username/password, true",
        "57P03, the database system is starting up, false"
    })
    void aRefusalIsKnownThroughAPoolsWrapping(String state, String message, boolean refusal) {
        SQLException answer = new SQLException(message, state);
        SQLException wrapped = new SQLException("No connection", new Exception("The pool failed", answer));
        assertThat(SqlErrors.isRefusal(wrapped)).isEqualTo(refusal);
        assertThat(SqlErrors.rootOf(wrapped)).isSameAs(answer);
    }
}
