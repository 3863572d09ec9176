package dev.detent.core.state;

import static dev.detent.wire.admin.Attribute.DURSUB;
import static dev.detent.wire.admin.Attribute.PUB;
import static dev.detent.wire.admin.Attribute.PUBSCOPE;
import static dev.detent.wire.admin.Attribute.SUB;
import static dev.detent.wire.admin.Attribute.SUBSCOPE;

import java.util.List;
import java.util.Map;

/**
 * What holds for one topic string, once every {@code ASPARENT} has been followed up the tree.
 *
 * @param retainers the topic objects that retain its publications, nearest first
 */
public record TopicPolicy(
        Map<String, String> attributes, boolean allowsPublishing, long lifetimeCap, List<String> retainers) {
    static TopicPolicy of(Map<String, String> inherited, List<String> retainers) {
        return new TopicPolicy(inherited, PUB.isOnIn(inherited), Lifetimes.capIn(inherited), retainers);
    }

    public boolean allowsSubscribing() {
        return SUB.isOnIn(attributes);
    }

    public boolean allowsDurables() {
        return DURSUB.isOnIn(attributes);
    }

    public boolean goesToLinks() {
        return !PUBSCOPE.in(attributes).equals("QMGR");
    }

    public boolean takesFromLinks() {
        return !SUBSCOPE.in(attributes).equals("QMGR");
    }
}
