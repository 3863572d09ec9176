package dev.detent.core.state;

import static dev.detent.wire.admin.Attribute.BOTHRESH;
import static dev.detent.wire.admin.Attribute.DEFSOPT;
import static dev.detent.wire.admin.Attribute.GET;
import static dev.detent.wire.admin.Attribute.MAXDEPTH;
import static dev.detent.wire.admin.Attribute.MAXMSGL;
import static dev.detent.wire.admin.Attribute.MSGDLVSQ;
import static dev.detent.wire.admin.Attribute.PUT;
import static dev.detent.wire.admin.Attribute.SHARE;
import static dev.detent.wire.admin.Attribute.STRICTORD;
import static dev.detent.wire.admin.Attribute.USAGE;

import java.util.Map;

/** The attributes that a queue's traffic depends on, ready for use. */
public record QueuePolicy(
        int maxDepth,
        int maxLength,
        boolean allowsPut,
        boolean allowsGet,
        boolean exclusive,
        boolean fifo,
        boolean strictOrder,
        int failureLimit,
        long lifetimeCap,
        boolean transmits) {
    public static final int NO_LIMIT = Integer.MAX_VALUE;

    /** Most queues have this, and there can be very many. */
    private static final QueuePolicy USUAL = read(Map.of());

    static QueuePolicy of(Map<String, String> attributes) {
        return attributes.isEmpty() ? USUAL : read(attributes);
    }

    private static QueuePolicy read(Map<String, String> attributes) {
        int threshold = (int) BOTHRESH.numberIn(attributes, 0);
        return new QueuePolicy(
                (int) MAXDEPTH.numberIn(attributes, NO_LIMIT),
                (int) MAXMSGL.numberIn(attributes, NO_LIMIT),
                PUT.isOnIn(attributes),
                GET.isOnIn(attributes),
                !SHARE.isOnIn(attributes) || DEFSOPT.in(attributes).equals("EXCL"),
                MSGDLVSQ.in(attributes).equals("FIFO"),
                STRICTORD.isOnIn(attributes),
                threshold == 0 ? NO_LIMIT : threshold,
                Lifetimes.capIn(attributes),
                USAGE.in(attributes).equals("XMITQ"));
    }
}
