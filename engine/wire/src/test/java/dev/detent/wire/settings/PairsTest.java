package dev.detent.wire.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PairsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "sib.trm.linger=5,name=my engine",
                "sib.trm.linger=5; name=my engine;",
                "sib.trm.linger=5 name=my engine",
                "sib.trm.linger = 5 s , name = my engine ",
                "\r\n    sib.trm.linger=5,\r\n\r\n    name=my engine\r\n  "
            })
    void readsPairsHoweverTheyAreSeparated(String pairs) {
        Settings settings = read(pairs);

        assertThat(settings.get(Registry.TRM_LINGER)).isEqualTo(Duration.ofSeconds(5));
        assertThat(settings.get(Registry.NAME)).isEqualTo("my engine");
        assertThat(settings.originOf(Registry.NAME)).hasToString("name in customProperties");
    }

    @Test
    void aValueMayBeAListOrAUrl() {
        Settings settings = read("url=detent://a,b:1?client-id=x&call.timeout=1,object-message.packages=a.b, c.d");

        assertThat(settings.get(Registry.URL)).isEqualTo("detent://a,b:1?client-id=x&call.timeout=1");
        assertThat(settings.get(Registry.OBJECT_PACKAGES)).isEqualTo("a.b, c.d");
    }

    @Test
    void blankTextSetsNothing() {
        assertThat(read(" \n").list()).isEqualTo(Settings.DEFAULTS.list());
    }

    @Test
    void anotherProductsNameDoesNotStopTheRest() {
        assertThat(read("sib.processor.blockedRetryTimeout=1,port=2").get(Registry.PORT))
                .isEqualTo(2);
    }

    @Test
    void mistakesAreNamedButNotQuoted() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read("port=1\npassword sesame"))
                .withMessage("Pair 2 in customProperties must be NAME=VALUE");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read("password=sesame,password=sesame"))
                .withMessage("The setting password is in customProperties twice");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read("port=1&password=sesame"))
                .withMessageStartingWith("The setting port in customProperties is '1&password=...', but must be")
                .withNoCause();
    }

    private static Settings read(String pairs) {
        return Settings.ofPairs(pairs, "customProperties");
    }
}
