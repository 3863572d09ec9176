package dev.detent.server.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StandbyApiTest {
    @Test
    void aStandbySaysWhereTheActiveMemberIsAndTakesOverOnRequest(@TempDir Path data) throws IOException {
        String peers = "a@127.0.0.1:%d,b@127.0.0.1:%d,c@127.0.0.1:%d"
                .formatted(Ports.reserve(), Ports.reserve(), Ports.reserve());
        try (Site a = member(data, "a", peers)) {
            assertThat(a.get("queues").failed(503, "STANDBY").at("active")).isNull();
            a.send(null, "POST", "session", "{'user':'ann','password':'any'}").failed(503, "STANDBY");
            a.send(null, "GET", "members", null).failed(401, "NOT_SIGNED_IN");
            assertThat(a.send(
                                    null,
                                    "POST",
                                    "session",
                                    Map.of("code", a.post("sign-in-codes", "{}").text("code")))
                            .at("condition"))
                    .isEqualTo("STANDBY");

            try (Site b = member(data, "b", peers);
                    Site c = member(data, "c", peers)) {
                Map<String, Site> group = Map.of("a", a, "b", b, "c", c);
                await().atMost(Duration.ofMinutes(1)).ignoreExceptions().untilAsserted(() -> {
                    Site active = group.values().stream()
                            .filter(StandbyApiTest::isActive)
                            .findFirst()
                            .orElseThrow();
                    Site standby = active == a ? b : a;
                    assertThat(standby.get("queues").failed(503, "STANDBY").at("active"))
                            .isEqualTo("127.0.0.1:" + active.server.port());
                    assertThat(standby.get("members").each("rows", "ROLE")).contains("ACTIVE", "STANDBY");
                });
                String heir = isActive(a) ? "b" : "a";
                await().atMost(Duration.ofMinutes(1))
                        .pollInterval(Duration.ofMillis(500))
                        .until(() -> {
                            group.values().stream()
                                    .filter(site -> site != group.get(heir))
                                    .forEach(site -> site.command("HANDOVER", "MEMBER", heir, Map.of()));
                            return isActive(group.get(heir));
                        });
            }
        }
    }

    private static boolean isActive(Site site) {
        return "READY".equals(site.get("session").at("condition"));
    }

    private static Site member(Path data, String id, String peers) throws IOException {
        return new Site(
                data.resolve(id),
                Map.of(
                        "store",
                        "raft",
                        "store.raft.id",
                        id,
                        "store.raft.peers",
                        peers,
                        "store.raft.secret",
                        "the secret of this test"));
    }
}
