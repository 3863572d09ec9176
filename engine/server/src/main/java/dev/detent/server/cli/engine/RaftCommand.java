package dev.detent.server.cli.engine;

import static dev.detent.wire.AdminCommand.Subject.MEMBER;
import static dev.detent.wire.AdminCommand.display;

import dev.detent.jms.AdminClient;
import dev.detent.runtime.backup.Hold;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.JsonOption;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Table;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.server.cli.access.EngineStatus;
import dev.detent.server.cli.monitoring.StatusCommand;
import dev.detent.store.FolderLockedException;
import dev.detent.store.raft.ForcedRecovery;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.admin.Option;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "raft",
        description = "List a Raft group's members, hand over, replace one, or recover from a minority.")
public final class RaftCommand {
    private static final Duration HANDOVER_PATIENCE = Duration.ofSeconds(60);
    private static final long POLL_MILLIS = 100;

    /** A group as its active engine sees it. */
    private record View(String epoch, Map<String, String> roles) {
        static View of(AdminClient admin) throws JMSException {
            Map<String, String> roles = new HashMap<>();
            admin.execute(display(MEMBER, "*")).forEach(row -> roles.put(row.get("MEMBER"), row.get("ROLE")));
            return new View(EngineStatus.of(admin).getOrDefault("EPOCH", ""), roles);
        }

        boolean isActive(String id) {
            return "ACTIVE".equals(roles.get(id));
        }

        String active() {
            return roles.keySet().stream().filter(this::isActive).findFirst().orElse("");
        }
    }

    @Command(description = "Show each member, with its role and its lag in bytes.")
    void members(@Mixin AdminOptions engine, @Mixin JsonOption json) throws JMSException {
        try (AdminClient admin = engine.open()) {
            json.printOrTabulate(StatusCommand.MEMBER_COLUMNS, admin.execute(display(MEMBER, "*")));
        }
    }

    @Command(description = "Make a standby the active engine, and wait until it is.")
    void handover(
            @Parameters(paramLabel = "ID", defaultValue = "", description = "Default: the standby that is furthest on.")
                    String id,
            @Mixin AdminOptions engine)
            throws JMSException, InterruptedException {
        View before;
        try (AdminClient admin = engine.open()) {
            before = View.of(admin);
            if (before.isActive(id)) {
                Output.line("The member " + id + " is active already.");
                return;
            }
            admin.execute(new AdminCommand(Verb.HANDOVER, MEMBER, id, Map.of()));
        }
        String active = awaitNextEpoch(engine, before).active();
        if (active.equals(before.active()) || !(id.isEmpty() || id.equals(active))) {
            throw new Failure(
                    Exit.FAILED,
                    "The handover failed, and " + active + " is active. The log of " + before.active() + " says why.");
        }
        Output.line("The member " + active + " is active.");
    }

    private static View awaitNextEpoch(AdminOptions engine, View before) throws InterruptedException {
        String trouble = before.active() + " is still active";
        for (long start = System.nanoTime(); System.nanoTime() - start < HANDOVER_PATIENCE.toNanos(); ) {
            Thread.sleep(POLL_MILLIS);
            try (AdminClient admin = engine.open()) {
                View now = View.of(admin);
                if (!now.epoch.equals(before.epoch)) {
                    return now;
                }
            } catch (JMSException | Failure betweenOwners) {
                trouble = Failure.clause(betweenOwners);
            }
        }
        throw new Failure(
                Exit.FAILED, "No member took over within " + HANDOVER_PATIENCE.toSeconds() + "s: " + trouble + ".");
    }

    @Command(description = "Give a member's vote to a newcomer, and wait until that has caught up.")
    void replace(
            @Parameters(paramLabel = "OLD", description = "The ID of the member that leaves.") String old,
            @Parameters(paramLabel = "ID@HOST:PORT", description = "The newcomer, which runs on an empty folder.")
                    String newcomer,
            @Mixin AdminOptions engine)
            throws JMSException, InterruptedException {
        String id = newcomer.split("@", 2)[0];
        try (AdminClient admin = engine.open()) {
            admin.execute(new AdminCommand(Verb.REPLACE, MEMBER, old, Map.of(Option.NEWCOMER, newcomer)));
            Output.line("Waiting for " + id + " to catch up. `detent status` shows its lag.");
            // The engine gives up on a newcomer that does not answer, so this ends.
            for (View now = View.of(admin); now.roles.containsKey(old); now = View.of(admin)) {
                if (!now.roles.containsKey(id)) {
                    throw new Failure(
                            Exit.FAILED,
                            "The member " + old + " stays, because " + newcomer + " did not join. Start it on an empty"
                                    + " folder, with itself and the remaining members as its store.raft.peers.");
                }
                Thread.sleep(POLL_MILLIS);
            }
        }
        Output.line("The member " + id + " has replaced " + old + ". Change store.raft.peers on the others.");
    }

    @Command(
            description = {
                "Make a new group from a stopped member, after its group has lost its majority for good.",
                "Confirmed messages may be lost. Without --force, it only shows how far this member had come."
            })
    void recover(
            @CommandLine.Option(
                            names = "--data",
                            paramLabel = "DIR",
                            defaultValue = "data",
                            description = "The survivor's data folder. Default: ./data")
                    Path data,
            @CommandLine.Option(names = "--force", description = "Do it.") boolean force,
            @CommandLine.Option(
                            names = "--set",
                            paramLabel = "KEY=VALUE",
                            description = "The group's secret or TLS, if sib.properties lacks it. Repeatable.")
                    @Nullable
                    Map<String, String> set,
            @Mixin JsonOption json)
            throws IOException {
        try (ForcedRecovery survivor = ForcedRecovery.open(data)) {
            ForcedRecovery.LastEntry last = survivor.lastEntry();
            UUID old = survivor.store();
            UUID store = force
                    ? survivor.recover(
                            Hold::requireReadable,
                            Hold.batch().view(),
                            Settings.load(Objects.requireNonNullElse(set, Map.of()), "the command line", data))
                    : null;
            if (json.isWanted()) {
                json.print(JsonOption.object(
                        "MEMBER",
                        survivor.id(),
                        "STORE",
                        old,
                        "TERM",
                        last.term(),
                        "INDEX",
                        last.index(),
                        "NEWSTORE",
                        store));
                return;
            }
            Output.line(Table.of(List.of(
                    List.of("MEMBER", survivor.id()),
                    List.of("STORE", old.toString()),
                    List.of("TERM", Long.toString(last.term())),
                    List.of("INDEX", Long.toString(last.index())))));
            if (store != null) {
                Output.line("\nRecovered into the new store " + store + ". Start this member, and the others on empty"
                        + " folders. The engine will be held until `detent release`.");
            } else {
                Output.line("\nNothing has changed. Choose the survivor with the highest TERM, and among those the"
                        + " highest INDEX. Make sure that the lost members stay stopped, and then add --force.");
            }
        } catch (FolderLockedException e) {
            throw new Failure(Exit.IN_USE, "An engine has " + data.toAbsolutePath() + ". Stop it first.");
        }
    }
}
