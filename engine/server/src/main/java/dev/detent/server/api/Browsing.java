package dev.detent.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.runtime.LocalClient;
import dev.detent.server.http.Call;
import dev.detent.server.http.Problem;
import dev.detent.server.http.Reply;
import dev.detent.server.json.JsonOutput;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Names;
import dev.detent.wire.Parcel;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Right;
import dev.detent.wire.frame.Response.Page;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The routes that read messages, and leave them where they are. */
final class Browsing {
    private static final int MAX_MESSAGES = 500;
    private static final int MAX_SOUGHT_BYTES = 256;

    /** Properties can be large, so a page also ends after this many bytes of them. */
    private static final int MAX_PAGE_BYTES = 1 << 20;

    private final LongSupplier nanoTime;

    Browsing(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    Reply list(Call call) throws IOException {
        Parameters given = Parameters.inQuery(call.request(), "queue", "selector", "id", "text", "cursor", "limit");
        long limit = given.number("limit", 1, MAX_MESSAGES, 50);
        byte[] sought = given.text("text", "").getBytes(UTF_8);
        if (sought.length > MAX_SOUGHT_BYTES) {
            throw Problem.invalid("text may have " + MAX_SOUGHT_BYTES + " bytes");
        }
        String selector = selectorIn(given);
        Address queue = existingQueue(call.engine(), given);
        TimeSlice slice = new TimeSlice(nanoTime);
        List<JsonOutput.Writing> found = new ArrayList<>();
        long bytes = 0;
        boolean isLate = false;
        long from = cursorIn(given);
        do {
            Page page = call.engine().browse(queue, selector, from, sought.length > 0);
            for (Parcel parcel : page.items()) {
                if (found.size() == limit || bytes >= MAX_PAGE_BYTES || isLate) {
                    return pageOf(found, parcel.key());
                }
                BrowsedMessage message = new BrowsedMessage(call.engine(), queue, parcel);
                if (sought.length == 0 || message.contains(sought)) {
                    found.add(message.withoutBody());
                    bytes += message.envelopeBytes();
                }
                // A page shows only the starts of large messages, and a search reads them to their ends.
                isLate = sought.length > 0 && parcel.moreBytes() > 0 && slice.isOver();
            }
            from = page.next();
        } while (from != Page.END && found.size() < limit && !slice.isOver());
        return pageOf(found, from);
    }

    static Reply show(Call call) throws IOException {
        Parameters given = Parameters.inQuery(call.request(), "queue", "id", "cursor");
        boolean withBody = call.engine().may(Right.BROWSE, ObjectType.QUEUE, given.text("queue"));
        BrowsedMessage message = find(call.engine(), given, withBody);
        return Reply.json(withBody ? message.withBody() : message.withheld());
    }

    static Reply download(Call call) throws IOException {
        return find(call.engine(), Parameters.inQuery(call.request(), "queue", "id", "cursor"), true)
                .download();
    }

    private static BrowsedMessage find(LocalClient engine, Parameters given, boolean withBody) throws IOException {
        String selector = selectorOf(given.text("id"));
        Address queue = existingQueue(engine, given);
        for (long from = cursorIn(given); from != Page.END; ) {
            Page page = engine.browse(queue, selector, from, withBody);
            if (!page.items().isEmpty()) {
                return new BrowsedMessage(engine, queue, page.items().get(0));
            }
            from = page.next();
        }
        throw new Problem(Problem.Kind.NOT_FOUND, "The message has left the queue, or is held or delayed");
    }

    /** A browser would take a missing queue for an empty one. */
    private static Address existingQueue(LocalClient engine, Parameters given) throws IOException {
        String name = Address.queue(given.text("queue")).checked().name();
        Names.checkNotGeneric(name, Refusal.Code.INVALID_REQUEST);
        List<Map<String, String>> rows = engine.execute(AdminCommand.display(AdminCommand.Subject.ANY_QUEUE, name));
        if (rows.isEmpty()) {
            throw new Refusal(Refusal.Code.INVALID_DESTINATION, "There is no queue " + name);
        }
        boolean temporary = "TEMPDYN".equals(rows.get(0).get("DEFTYPE"));
        return new Address(temporary ? Address.Kind.TEMPORARY_QUEUE : Address.Kind.QUEUE, name);
    }

    private static @Nullable String selectorIn(Parameters given) {
        String selector = given.text("selector", "");
        String id = given.text("id", "");
        if (id.isEmpty()) {
            return selector.isBlank() ? null : selector;
        }
        return selector.isBlank() ? selectorOf(id) : selectorOf(id) + " AND (" + selector + ")";
    }

    private static String selectorOf(String id) {
        return "JMSMessageID = '" + Parameters.checkedId(id) + "'";
    }

    private static long cursorIn(Parameters given) {
        return given.number("cursor", 0, Long.MAX_VALUE, 0);
    }

    private static Reply pageOf(List<JsonOutput.Writing> messages, long next) {
        Map<String, @Nullable Object> page = new LinkedHashMap<>();
        page.put("messages", messages);
        page.put("cursor", next == Page.END ? null : Long.toString(next));
        return Reply.json(page);
    }
}
