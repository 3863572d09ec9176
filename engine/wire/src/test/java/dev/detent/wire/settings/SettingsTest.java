package dev.detent.wire.settings;

import static dev.detent.wire.settings.Registry.HEARTBEAT_INTERVAL;
import static dev.detent.wire.settings.Registry.NAME;
import static dev.detent.wire.settings.Registry.PORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static final String ALIAS = "com.ibm.ws.sib.jfapchannel.HEARTBEAT_INTERVAL";

    @Test
    void aValueCountsAsSetEvenIfItEqualsTheDefault() {
        Settings settings = Settings.of(Map.of("port", "7414"), "--set");
        assertThat(settings.isSet(PORT)).isTrue();
        assertThat(settings.isSet(NAME)).isFalse();
        assertThat(settings.get(NAME)).isEqualTo("detent");
    }

    @ParameterizedTest
    @CsvSource({
        "port, ' 0 ', 0",
        "security, OFF, off",
        "queues.auto-create, False, false",
        "cache.size, 2048, 2048",
        "cache.size, 4 kib, 4096",
        "cache.size, 1GiB, 1073741824",
        "heartbeat.interval, 0, PT0S",
        "heartbeat.interval, 90, PT1M30S",
        "heartbeat.interval, 250ms, PT0.25S",
        "heartbeat.interval, 5m, PT5M",
        "heartbeat.interval, 24h, PT24H"
    })
    void readsEachForm(String name, String text, String expected) {
        Setting<?> setting = Registry.all().stream()
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElseThrow();
        Object value = Settings.of(Map.of(name, text), "--set").get(setting);
        assertThat(value).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "port, 65536, a whole number from 0 to 65535",
        "port, -1, a whole number",
        "port, '', a whole number",
        "port, '7,414', a whole number",
        "port, 99999999999999999999, a whole number",
        "queues.auto-create, yes, true or false",
        "cache.size, 2GiB, a size from 1KiB to 2047MiB",
        "cache.size, 1MB, a size",
        "cache.size, 9999999999999GiB, a size",
        "heartbeat.timeout, 0, a time above 0",
        ALIAS + ", 1.5s, a time up to 24h"
    })
    void aBadValueNamesSourceKeyAndForm(String key, String text, String form) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.of(Map.of(key, text), "the URL"))
                .withMessageStartingWith("The setting %s in the URL is '%s', but must be %s", key, text, form);
    }

    @ParameterizedTest
    @CsvSource({
        "prot, port",
        "PORT, port",
        "detent.bind, bind",
        "clientID, client-id",
        "http-port, http.port",
        "heartbeat.intervall, heartbeat.interval",
        "segment-size, store.segment-size",
        "com.ibm.ws.sib.jfapchannel.heartbeat_interval, " + ALIAS
    })
    void anUnknownNameGetsTheNearestKnownOne(String key, String nearest) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.of(Map.of(key, "1"), "--set"))
                .withMessage("Unknown setting '%s' in --set; the nearest known name is %s", key, nearest);
    }

    @Test
    void errorsStayOnOneLine() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.of(Map.of("port", "1\n2"), "--set"))
                .withMessageContaining("'1?2'");
    }

    @Test
    void errorsShowWhatCannotBeSeen() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.of(Map.of("port", "1 2\u00a0"), "--set"))
                .withMessageContaining("'1 2<U+00A0>'");
    }

    @Test
    void aNameAndItsAliasMustAgree() {
        assertThat(Settings.of(Map.of("heartbeat.interval", "1m", ALIAS, "60"), "--set")
                        .get(HEARTBEAT_INTERVAL))
                .isEqualTo(Duration.ofMinutes(1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.of(Map.of("heartbeat.interval", "1m", ALIAS, "30"), "--set"))
                .withMessageContainingAll("heartbeat.interval", ALIAS, "--set");
    }

    @Test
    void noTwoSettingsShareANameOrAlias() {
        assertThat(Registry.all().stream()
                        .flatMap(setting -> Stream.concat(Stream.of(setting.name()), setting.aliases().stream())))
                .doesNotHaveDuplicates();
    }
}
