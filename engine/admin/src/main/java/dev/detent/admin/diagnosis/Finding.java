package dev.detent.admin.diagnosis;

import java.util.List;

/**
 * Something that is wrong. Its texts quote what clients chose, so show them through {@link dev.detent.wire.Printable}.
 *
 * @param evidence the figures on which it rests
 */
public record Finding(Kind kind, String headline, List<String> evidence, List<Step> remedy) {
    /** The gravest first. */
    public enum Kind {
        HELD_ENGINE,
        QUIESCED_ENGINE,
        FULL_DISK,
        EXPIRING_CERTIFICATE,
        SET_ASIDE,
        LINK_OUT_OF_STEP,
        STALLED_LINK,
        IN_DOUBT,
        PAUSED_ENDPOINT,
        STUCK_CONSUMER,
        STUCK_GROUP,
        ABANDONED_REPLIES,
        SCROLLING_SELECTOR,
        TOO_MANY_CONSUMERS,
        POLLING,
        CONNECT_PER_MESSAGE
    }

    /** A piece of advice, and the MQSC commands that carry it out. */
    public record Step(String advice, List<String> commands) {
        Step(String advice, String... commands) {
            this(advice, List.of(commands));
        }
    }
}
