package dev.detent.store.jdbc.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcUrlTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:mariadb://host/db?user=me&password=hunter2&sslMode=trust",
                "jdbc:db2://host:50000/db:user=me;password=hunter2;",
                "jdbc:oracle:thin:me/hunter2@//host:1521/db",
                "jdbc:h2:tcp://host/db;PASSWORD=hunter2"
            })
    void aDriversMessageLosesTheUrlAndItsPassword(String url) {
        assertThat(new JdbcUrl(url).scrub("Bad " + url + " or hunter2")).isEqualTo("Bad ******** or ********");
    }
}
