package dev.detent.metrics;

import static dev.detent.metrics.RowReader.label;

import dev.detent.runtime.Engine;
import dev.detent.runtime.Health;
import dev.detent.store.shared.Member;
import dev.detent.wire.Daemons;
import dev.detent.wire.settings.Registry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads an engine in this JVM, as far as its state allows. */
final class EngineReader {
    private static final System.Logger LOG = System.getLogger(EngineReader.class.getName());

    private final Engine engine;
    private final RowReader rows;

    EngineReader(Engine engine) {
        this.engine = engine;
        this.rows = new RowReader(
                engine.administrator(),
                engine.settings().get(Registry.METRICS_MAX_QUEUES),
                task -> Daemons.named("detent-diagnosis").newThread(task).start());
    }

    static Readings stateAlone(Health health) {
        Readings readings = new Readings();
        for (Health state : Health.values()) {
            readings.put(Metric.ENGINE_STATE, state == health, label(state));
        }
        readings.put(Metric.ENGINE_READY, health.isReady());
        return readings;
    }

    Readings read() {
        Health health = engine.health();
        Readings readings = stateAlone(health);
        Path folder = engine.folder();
        if (folder != null) {
            readings.put(Metric.DISK_FREE_BYTES, folder.toFile().getUsableSpace());
            readings.put(Metric.DISK_SIZE_BYTES, folder.toFile().getTotalSpace());
        }
        readGroup(readings);
        readSecurity(readings);
        if (health.answersCommands()) {
            try {
                rows.readInto(readings);
            } catch (IOException e) {
                LOG.log(System.Logger.Level.DEBUG, "The engine's term ended while it was read", e);
            }
        }
        return readings;
    }

    private void readGroup(Readings readings) {
        if (!engine.sharesStore()) {
            return;
        }
        List<Map<String, String>> members = engine.members();
        members.forEach(row -> readings.putRow(Metric.Source.MEMBER, row, row.getOrDefault("MEMBER", "")));
        for (Member.Role role : Member.Role.values()) {
            readings.put(
                    Metric.GROUP_MEMBERS,
                    members.stream()
                            .filter(row -> role.name().equals(row.get("ROLE")))
                            .count(),
                    label(role));
        }
    }

    private void readSecurity(Readings readings) {
        readings.put(Metric.LOGINS_REFUSED, engine.auditLog().refusedLogins());
        readings.put(Metric.RIGHTS_REFUSED, engine.auditLog().refusedRequests());
        engine.certificateExpiry()
                .ifPresent(end -> readings.put(Metric.CERTIFICATE_EXPIRY_TIMESTAMP_SECONDS, end.getEpochSecond()));
        readings.put(Metric.AUDIT_FAILING, engine.auditLog().isFailing());
    }
}
