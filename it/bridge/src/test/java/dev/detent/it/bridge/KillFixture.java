package dev.detent.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.bridge.Site.Side;
import dev.detent.it.fixtures.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Kills each process at steps of Artemis's branch. With -Dbridge.every-kill, it kills each at every step. */
@Timeout(900)
abstract class KillFixture {
    /** It must outlast the kills, each of which comes after three batches. */
    private static final int BACKLOG = 1200;

    private enum Victim {
        BRIDGE,
        ARTEMIS,
        ENGINE
    }

    private record Kill(Victim victim, String step) {}

    private final Site site;

    KillFixture(Site site) {
        this.site = site;
    }

    @Test
    void drainsArtemisWhileEachProcessIsKilledInTurn() throws Exception {
        drain(
                Side.PROVIDER,
                new Kill(Victim.BRIDGE, "before prepare"),
                new Kill(Victim.ARTEMIS, "before commit"),
                new Kill(Victim.ENGINE, "after prepare"),
                new Kill(Victim.BRIDGE, "after prepare"),
                new Kill(Victim.ENGINE, "after commit"),
                new Kill(Victim.BRIDGE, "after commit"));
    }

    @Test
    void drainsDetentWhileEachProcessIsKilledInTurn() throws Exception {
        drain(
                Side.DETENT,
                new Kill(Victim.ARTEMIS, "before prepare"),
                new Kill(Victim.ENGINE, "after prepare"),
                new Kill(Victim.BRIDGE, "before commit"));
    }

    private void drain(Side from, Kill... chosen) throws Exception {
        String name = "from." + from;
        site.writeRoutes("""
                [route %1$s]
                from = %2$s queue %1$s
                to = %3$s queue %1$s
                batch = 20
                """.formatted(name, from, from.other()));
        try (Client client = site.client(from)) {
            client.fill(name, BACKLOG);
        }
        List<Kill> kills = Boolean.getBoolean("bridge.every-kill") ? everyKill() : List.of(chosen);
        Path trap = site.folder.resolve(SteppedFactory.TRAP);
        Path standing = site.folder.resolve(SteppedFactory.STANDING);

        site.bridge.kill();
        Files.writeString(trap, kills.get(0).step());
        site.startBridge("run");
        for (int i = 0; i < kills.size(); i++) {
            site.eventually()
                    .untilAsserted(
                            () -> assertThat(standing).as(site.bridge.err()).exists());
            Victim victim = kills.get(i).victim();
            processOf(victim).kill();
            if (i + 1 < kills.size()) {
                Files.writeString(trap, kills.get(i + 1).step());
            }
            Files.delete(standing);
            restart(victim);
        }
        site.eventually()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(Site.row(site.status(), name))
                        .as(site.bridge.err())
                        .startsWith("" + BACKLOG));

        site.bridge.terminate().exitsWith(0);
        assertThat(Site.row(site.bridge.out(), name)).startsWith("" + BACKLOG, "" + BACKLOG, "0", "0", "0");
        try (Client source = site.client(from);
                Client target = site.client(from.other())) {
            assertThat(target.browse(name))
                    .isEqualTo(IntStream.range(0, BACKLOG)
                            .mapToObj(String::valueOf)
                            .toList());
            assertThat(source.browse(name)).isEmpty();
        }
        for (Side side : Side.values()) {
            assertThat(site.inDoubt(side)).as("branches left at %s", side).isEmpty();
        }
    }

    private static List<Kill> everyKill() {
        List<Kill> kills = new ArrayList<>();
        for (String step : List.of("before end", "before prepare", "after prepare", "before commit", "after commit")) {
            for (Victim victim : Victim.values()) {
                kills.add(new Kill(victim, step));
            }
        }
        return kills;
    }

    private Run processOf(Victim victim) {
        return switch (victim) {
            case BRIDGE -> site.bridge;
            case ARTEMIS -> site.broker;
            case ENGINE -> site.engine.run();
        };
    }

    private void restart(Victim victim) throws Exception {
        switch (victim) {
            case BRIDGE -> site.startBridge("run");
            case ARTEMIS -> site.restartBroker();
            case ENGINE -> site.restartEngine();
        }
    }
}
