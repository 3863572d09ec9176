package dev.detent.server.api;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.detent.admin.Rows;
import dev.detent.runtime.Engine;
import dev.detent.server.http.Call;
import dev.detent.server.http.Reply;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.admin.Quantities;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** The routes that give a page of a {@code DISPLAY}. */
final class Listings {
    static final Map<String, Subject> SUBJECTS = Map.ofEntries(
            Map.entry("queues", Subject.QUEUE_STATUS),
            Map.entry("queue-definitions", Subject.ANY_QUEUE),
            Map.entry("topics", Subject.TOPIC_STATUS),
            Map.entry("topic-definitions", Subject.TOPIC),
            Map.entry("subscriptions", Subject.SUBSCRIPTION_STATUS),
            Map.entry("consumers", Subject.QUEUE_HANDLE),
            Map.entry("connections", Subject.CONNECTION),
            Map.entry("transactions", Subject.BRANCH),
            Map.entry("members", Subject.MEMBER),
            Map.entry("links", Subject.CHANNEL_STATUS),
            Map.entry("settings", Subject.SETTING));

    private static final List<String> SHOWN_WITH_STATUS = List.of("DESCR", "MAXDEPTH", "PUT", "GET");

    private final Standing standing;
    private final LongSupplier nanoTime;
    private final long start;

    Listings(Standing standing, LongSupplier nanoTime) {
        this.standing = standing;
        this.nanoTime = nanoTime;
        this.start = nanoTime.getAsLong();
    }

    Reply list(Call call, Subject subject) throws IOException {
        Parameters given = Parameters.inQuery(
                call.request(), "name", "filter", "system", "nonzero", "sort", "offset", "limit", "sum");
        RowPage page = new RowPage(given);
        if (!page.keepsMany()) {
            return list(call, subject, given, page);
        }
        synchronized (this) { // One at a time, for the heap's sake.
            return list(call, subject, given, page);
        }
    }

    private Reply list(Call call, Subject subject, Parameters given, RowPage page) throws IOException {
        if (subject == Subject.MEMBER && standing.condition() == Engine.Condition.STANDBY) {
            standing.members().forEach(page::offer); // Only the admin token gets this far on a standby.
        } else {
            Rows.forEach(call.engine(), AdminCommand.display(subject, given.text("name", "*")), page::offer);
        }
        Map<String, Object> answer = new LinkedHashMap<>();
        answer.put("total", page.total());
        answer.put("at", NANOSECONDS.toMillis(nanoTime.getAsLong() - start));
        if (given.has("sum")) {
            answer.put("sums", page.sums());
        }
        answer.put(
                "rows",
                Quantities.typed(
                        subject == Subject.QUEUE_STATUS ? withLimits(page.rows(), call.engine()) : page.rows()));
        return Reply.json(answer);
    }

    private static List<Map<String, String>> withLimits(List<Map<String, String>> statuses, Administrator engine)
            throws IOException {
        Iterator<AdminResult> definitions = engine.executeAll(statuses.stream()
                        .map(status -> AdminCommand.display(Subject.QUEUE, status.getOrDefault("QUEUE", "")))
                        .toList())
                .iterator();
        List<Map<String, String>> rows = new ArrayList<>();
        for (Map<String, String> status : statuses) {
            Map<String, String> row = new LinkedHashMap<>(status);
            definitions.next().rows().stream()
                    .filter(definition -> definition.getOrDefault("QUEUE", "").equals(status.get("QUEUE")))
                    .forEach(definition ->
                            SHOWN_WITH_STATUS.forEach(key -> row.put(key, definition.getOrDefault(key, ""))));
            rows.add(row);
        }
        return rows;
    }
}
