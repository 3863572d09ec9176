package dev.detent.admin.pcf;

import dev.detent.wire.AdminCommand.Subject;
import org.jspecify.annotations.Nullable;

/** {@code MQIA_Q_TYPE}. */
final class QueueType {
    static final int ID = 20;

    private static final int LOCAL = 1;
    private static final int MODEL = 2;
    private static final int ALIAS = 3;
    private static final int REMOTE = 6;
    private static final int CLUSTER = 7;
    private static final int ALL = 1001;

    private QueueType() {}

    /** The queues that an inquiry is about, or null for a type of which there can be none. */
    static @Nullable Subject toInquire(@Nullable Integer type) {
        if (type == null || type == ALL) {
            return Subject.ANY_QUEUE;
        }
        return type == CLUSTER ? null : toChange(type);
    }

    static Subject toChange(int type) {
        return switch (type) {
            case LOCAL -> Subject.QUEUE;
            case MODEL -> Subject.MODEL;
            case ALIAS -> Subject.ALIAS;
            case REMOTE -> Subject.REMOTE;
            default ->
                throw Failure.ofParameter(Reason.Q_TYPE_ERROR, ID, "a queue can be local, model, alias or remote");
        };
    }
}
