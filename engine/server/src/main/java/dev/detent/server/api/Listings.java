package dev.detent.server.api;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.detent.admin.Rows;
import dev.detent.runtime.Condition;
import dev.detent.server.http.Call;
import dev.detent.server.http.Reply;
import dev.detent.server.http.Step;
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

    private final MemberStatus memberStatus;
    private final AnswerCache shared;
    private final LongSupplier nanoTime;
    private final long start;

    Listings(MemberStatus memberStatus, AnswerCache shared, LongSupplier nanoTime) {
        this.memberStatus = memberStatus;
        this.shared = shared;
        this.nanoTime = nanoTime;
        this.start = nanoTime.getAsLong();
    }

    Step list(Call call, Subject subject) throws IOException {
        Parameters given = Parameters.inQuery(
                call.request(), "name", "filter", "system", "nonzero", "sort", "offset", "limit", "sum");
        RowPage page = new RowPage(given);
        if (subject == Subject.MEMBER && memberStatus.condition() == Condition.STANDBY) {
            memberStatus.members().forEach(page::offer); // Only the admin token gets this far on a standby.
            return Reply.json(answerOf(given, page, page.rows()));
        }
        AnswerCache.Question listing = engine -> {
            Rows.forEach(engine, AdminCommand.display(subject, given.text("name", "*")), page::offer);
            return answerOf(
                    given, page, subject == Subject.QUEUE_STATUS ? withLimits(page.rows(), engine) : page.rows());
        };
        return shared.answer(call, page.keepsMany() ? engine -> alone(listing, engine) : listing);
    }

    /** One at a time, for the heap's sake. */
    private synchronized Object alone(AnswerCache.Question listing, Administrator engine) throws IOException {
        return listing.ask(engine);
    }

    private Map<String, Object> answerOf(Parameters given, RowPage page, List<Map<String, String>> rows) {
        Map<String, Object> answer = new LinkedHashMap<>();
        answer.put("total", page.total());
        answer.put("at", NANOSECONDS.toMillis(nanoTime.getAsLong() - start));
        if (given.has("sum")) {
            answer.put("sums", page.sums());
        }
        answer.put("rows", Quantities.typed(rows));
        return answer;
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
