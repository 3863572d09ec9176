package dev.detent.metrics;

import static dev.detent.metrics.Readings.numberIn;
import static dev.detent.wire.AdminCommand.display;

import dev.detent.admin.Rows;
import dev.detent.admin.diagnosis.Diagnosis;
import dev.detent.admin.diagnosis.Finding;
import dev.detent.metrics.Metric.Source;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.admin.Form;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.DoubleAccumulator;
import org.jspecify.annotations.Nullable;

/** Reads what an active engine shows to its administrators. Listings come in pages, so they hold up no traffic. */
final class RowReader {
    /** A diagnosis reads each queue, subscription and connection, so with more than these no scrape waits for one. */
    private static final int FEW_OBJECTS = 1000;

    private static final long KEPT_NANOS = TimeUnit.MINUTES.toNanos(1);

    private record Diagnosed(List<Finding.Kind> kinds, long at) {}

    private final Administrator engine;
    private final int mostListed;
    private final Executor background;
    private final AtomicBoolean diagnosing = new AtomicBoolean();
    private volatile @Nullable Diagnosed diagnosed;

    RowReader(Administrator engine, int mostListed, Executor background) {
        this.background = background;
        this.engine = engine;
        this.mostListed = mostListed;
    }

    void readInto(Readings readings) throws IOException {
        Map<String, String> totals = all(Subject.ENGINE).get(0);
        readings.putRow(Source.ENGINE, totals);
        Map<String, String> usage = all(Subject.USAGE).get(0);
        readings.putRow(Source.USAGE, usage);
        readings.put(Metric.STORE_SYNC_SECONDS, numberIn(usage, "SYNCTIME") / 1e6);
        readBranches(readings);
        readQueues(readings);
        readSubscriptions(readings);
        readLinks(readings);
        double objects =
                numberIn(totals, "QUEUES") + numberIn(totals, "SUBSCRIPTIONS") + numberIn(totals, "CONNECTIONS");
        List<Finding.Kind> found = findings(objects > FEW_OBJECTS);
        if (found == null) {
            return;
        }
        for (Finding.Kind kind : Finding.Kind.values()) {
            readings.put(Metric.FINDINGS, found.stream().filter(kind::equals).count(), label(kind));
        }
    }

    static String label(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private void readBranches(Readings readings) throws IOException {
        DoubleAccumulator oldest = new DoubleAccumulator(Math::max, 0);
        Rows.forEach(
                engine,
                display(Subject.BRANCH, "*"),
                branch -> oldest.accumulate("PREPARED".equals(branch.get("STATE")) ? numberIn(branch, "AGE") : 0));
        readings.put(Metric.XA_OLDEST_SECONDS, oldest.get());
    }

    private void readQueues(Readings readings) throws IOException {
        Shortlist queues = new Shortlist(mostListed);
        Rows.forEach(
                engine,
                display(Subject.QUEUE_STATUS, "*"),
                row -> queues.offer(row, Form.YES.equals(row.get("TEMPORARY"))));
        queues.rows().forEach(row -> readings.putRow(Source.QUEUE, row, text(row, "QUEUE")));
        queues.others.putInto(readings, "queue");
        queues.temporary.putInto(readings, "temporary_queue");
    }

    private void readSubscriptions(Readings readings) throws IOException {
        Shortlist subscriptions = new Shortlist(mostListed);
        Rows.forEach(
                engine,
                display(Subject.SUBSCRIPTION_STATUS, "*"),
                row -> subscriptions.offer(row, Form.NO.equals(row.get("DURABLE"))));
        for (Map<String, String> row : subscriptions.rows()) {
            readings.putRow(Source.SUBSCRIPTION, row, text(row, "SUB"), text(row, "CLIENTID"), text(row, "TOPIC"));
        }
        subscriptions.others.putInto(readings, "subscription");
        subscriptions.temporary.putInto(readings, "non_durable_subscription");
    }

    private void readLinks(Readings readings) throws IOException {
        for (Map<String, String> row : all(Subject.CHANNEL_STATUS)) {
            String[] labels = {text(row, "CHANNEL"), text(row, "CHLTYPE"), text(row, "RQMNAME")};
            String status = text(row, "STATUS");
            readings.putRow(Source.LINK, row, labels);
            readings.put(Metric.LINK_RUNNING, status.equals("RUNNING"), labels);
            readings.put(Metric.LINK_STOPPED, status.equals("STOPPED") || status.equals("INACTIVE"), labels);
        }
    }

    /** Null until the first costly diagnosis is over. */
    private @Nullable List<Finding.Kind> findings(boolean costly) throws IOException {
        Diagnosed last = diagnosed;
        if (!costly) {
            diagnose();
        } else if ((last == null || System.nanoTime() - last.at >= KEPT_NANOS)
                && diagnosing.compareAndSet(false, true)) {
            background.execute(this::diagnoseAside);
        }
        Diagnosed newest = diagnosed;
        return newest == null ? null : newest.kinds;
    }

    private void diagnoseAside() {
        try {
            diagnose();
        } catch (IOException termEnded) {
            diagnosed = null;
        } finally {
            diagnosing.set(false);
        }
    }

    private void diagnose() throws IOException {
        diagnosed =
                new Diagnosed(Diagnosis.of(engine).stream().map(Finding::kind).toList(), System.nanoTime());
    }

    private List<Map<String, String>> all(Subject subject) throws IOException {
        return engine.execute(display(subject, "*"));
    }

    private static String text(Map<String, String> row, String key) {
        return row.getOrDefault(key, "");
    }
}
