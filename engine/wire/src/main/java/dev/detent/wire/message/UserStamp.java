package dev.detent.wire.message;

import dev.detent.wire.Encoder;

/**
 * The property {@code JMSXUserID}, encoded once for a connection. Its client writes it into each message, so that the
 * engine has only to compare bytes, and can still forward the message as it came.
 */
public final class UserStamp {
    public static final String PROPERTY = "JMSXUserID";

    /** That of an engine which has no logins. */
    public static final UserStamp NONE = new UserStamp("");

    private final String user;
    private final byte[] bytes;

    public UserStamp(String user) {
        Encoder out = new Encoder(64);
        if (!user.isEmpty()) {
            Values.write(user, out.text(PROPERTY));
        }
        this.user = user;
        this.bytes = out.toBytes();
    }

    /** Empty for none. */
    public String user() {
        return user;
    }

    byte[] bytes() {
        return bytes;
    }
}
