package dev.detent.wire.admin;

/** The keys in a command that say how to carry it out. A switch has the value {@link Form#YES}. */
public final class Option {
    /** A switch for {@code DEFINE}: an existing object gets the new attributes, and keeps its messages. */
    public static final String REPLACE = "REPLACE";

    /** For {@code DEFINE}: the object whose attributes fill those left out. */
    public static final String LIKE = "LIKE";

    /** A switch for {@code DELETE}: the queue's messages go with it. */
    public static final String PURGE = "PURGE";

    /** For {@code MOVE}: the queue that gets the messages. */
    public static final String TO = "TOQLOCAL";

    /** A switch for {@code MOVE}: that queue need not be empty. */
    public static final String ADD = "ADD";

    /** For a {@code DISPLAY} of a message: its {@code JMSMessageID}. */
    public static final String MESSAGE_ID = "MSGID";

    /** For a subscription: the engine that has its {@code DEST}, which must be this one. */
    public static final String DEST_ENGINE = "DESTQMGR";

    /** A switch for {@code STOP} of a channel: it does not wait for what is in doubt to be confirmed. */
    public static final String FORCE = "FORCE";

    /** A switch for {@code SUSPEND}: consumers go on, until their queues are empty. */
    public static final String DRAIN = "DRAIN";

    /** For {@code REPLACE} of a member: the one that takes its place, as {@code ID@HOST:PORT}. */
    public static final String NEWCOMER = "WITH";

    /** For an authority record: its {@link ObjectType}. Its entity is under the name of an {@link Entity.Kind}. */
    public static final String OBJTYPE = "OBJTYPE";

    /** For {@code SET}: the rights to grant, with commas between them. */
    public static final String AUTHADD = "AUTHADD";

    /** For {@code SET}: the rights to withdraw. */
    public static final String AUTHRMV = "AUTHRMV";

    /** For a {@code DISPLAY} of authority records: {@code PROFILE}, {@code EXACT} or {@code MEMBERSHIP}. */
    public static final String MATCH = "MATCH";

    /** Where a command goes on, after a result that had {@link AdminResult#resumeAt}. */
    public static final String RESUME_AT = "RESUMEAT";

    private Option() {}
}
