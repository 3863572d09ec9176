package dev.detent.bridge.config;

import org.jspecify.annotations.Nullable;

/**
 * What one route does.
 *
 * @param to null for a route of replies, each of which goes to its own requester
 * @param clientId null for one made from the bridge's identity
 * @param keepsReplyTo whether a {@code JMSReplyTo} stands for the destination of that name on the other side
 * @param mapsAllIds whether a reply may come to a message that has no {@code JMSReplyTo}
 */
public record RouteSpec(
        String name,
        Endpoint from,
        @Nullable Endpoint to,
        @Nullable String selector,
        String subscription,
        @Nullable String clientId,
        int batch,
        boolean stopsAtRefusal,
        boolean keepsReplyTo,
        boolean mapsAllIds) {
    private static final int BATCH = 1000;
    private static final int MAX_BATCH = 10_000;

    /** The route of the replies that arrive on a queue of the bridge's own. No heading can give its name. */
    public static RouteSpec ofReplies(Side side, String queue) {
        return new RouteSpec(
                side + ":replies", Endpoint.queue(side, queue), null, null, "", null, BATCH, false, false, false);
    }

    static RouteSpec of(Section section) {
        if (!section.name.matches("[\\w.-]{1,64}")) {
            throw section.mistake("needs a name of up to 64 of A-Z, a-z, 0-9, dots, dashes and underscores.");
        }
        section.allow("from", "to", "selector", "subscription", "client-id", "batch", "refused", "reply-to", "map-ids");
        Endpoint from = Endpoint.of(section.require("from"));
        Endpoint to = Endpoint.of(section.require("to"));
        if (from.side() == to.side()) {
            throw section.require("to").mistake("is on the same side as from. A route must cross.");
        }
        if (!from.isTopic() && section.find("subscription").isPresent()) {
            throw section.require("subscription").mistake("is only for a route from a topic.");
        }
        // A subscription belongs to its client ID, which must therefore outlive the state folder.
        String usualClientId = from.isTopic() ? "detent-bridge-" + section.name : null;
        return new RouteSpec(
                section.name,
                from,
                to,
                section.find("selector").map(Entry::value).orElse(null),
                section.find("subscription").map(Entry::text).orElse(section.name),
                section.find("client-id").map(Entry::text).orElse(usualClientId),
                section.find("batch").map(entry -> entry.number(MAX_BATCH)).orElse(BATCH),
                chooses(section, "refused", "set-aside", "stop"),
                chooses(section, "reply-to", "return", "keep"),
                chooses(section, "map-ids", "requests", "all"));
    }

    private static boolean chooses(Section section, String key, String usual, String other) {
        return section.find(key).map(entry -> entry.chooses(usual, other)).orElse(false);
    }
}
