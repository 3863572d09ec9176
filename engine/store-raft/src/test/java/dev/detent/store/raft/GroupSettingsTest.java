package dev.detent.store.raft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.detent.store.raft.config.GroupSettings;
import dev.detent.wire.settings.Settings;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupSettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id               | ''                                        | store=raft needs store.raft.id
            id               | d                                         | not an ID in store.raft.peers
            peers            | a@127.0.0.1:1,b@127.0.0.1:2               | three or five members, not 2
            peers            | a@127.0.0.1:1,a@127.0.0.1:2,c@127.0.0.1:3 | share an ID or an address
            peers            | a@127.0.0.1:1,b@127.0.0.1:1,c@127.0.0.1:3 | share an ID or an address
            peers            | a@127.0.0.1:1,127.0.0.1:2,c@127.0.0.1:3   | is not ID@HOST:PORT
            peers            | a@127.0.0.1:1,b@127.0.0.1,c@127.0.0.1:3   | is not HOST:PORT
            listen           | 127.0.0.1:70000                           | a port from 1 to 65535
            listen           | 0.0.0.0:1                                 | and tls.trust) and store.raft.secret
            election-timeout | 10ms                                      | must be from 300ms to 60s
            """)
    void aWrongSettingIsNamed(String key, String value, String complaint) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> with(Map.of("store.raft." + key, value)))
                .withMessageContaining(complaint);
    }

    @Test
    void aMemberListensWhereItsPeersSayUnlessToldOtherwise() {
        assertThat(with(Map.of()).listen()).hasToString("/127.0.0.1:1");
        assertThat(with(Map.of("store.raft.listen", "0.0.0.0:9", "security", "off"))
                        .listen())
                .hasToString("/0.0.0.0:9");
    }

    private static GroupSettings with(Map<String, String> changes) {
        Map<String, String> settings = new HashMap<>(
                Map.of("store.raft.id", "a", "store.raft.peers", "a@127.0.0.1:1, b@127.0.0.1:2, c@[::1]:3"));
        settings.putAll(changes);
        return GroupSettings.of(Settings.of(settings, "the test"));
    }
}
