package dev.detent.server.http;

import dev.detent.wire.Refusal;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.util.LinkedHashMap;
import java.util.Map;

/** Why a request was not served, in the one shape that all errors have. */
public final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The causes that are HTTP's own. The engine's are the codes of {@link Refusal}. */
    public enum Kind {
        INVALID_REQUEST(400),
        NOT_SIGNED_IN(401),
        CROSS_SITE(403),
        NOT_FOUND(404),
        METHOD_NOT_ALLOWED(405),
        TOO_LARGE(413),
        NOT_JSON(415),
        UNKNOWN_HOST(421),
        LIMIT(429),
        INTERNAL(500),
        STANDBY(503),
        UNAVAILABLE(503);

        private final int status;

        Kind(int status) {
            this.status = status;
        }
    }

    private final int status;
    private final transient Map<String, Object> members = new LinkedHashMap<>();

    public Problem(Kind kind, String message) {
        this(kind.status, kind.name(), message);
    }

    private Problem(int status, String code, String message) {
        super(message, null, false, false);
        this.status = status;
        members.put("code", code);
        members.put("message", message);
    }

    public static Problem invalid(String message) {
        return new Problem(Kind.INVALID_REQUEST, message);
    }

    static Problem notSignedIn(String message) {
        return new Problem(Kind.NOT_SIGNED_IN, message);
    }

    public static Problem of(Refusal refusal) {
        int status = switch (refusal.code()) {
            case INVALID_REQUEST, INVALID_SELECTOR, INVALID_CLIENT_ID, PROTOCOL -> 400;
            case NOT_AUTHORISED -> 403;
            case INVALID_DESTINATION -> 404;
            case LIMIT -> 429;
            case STOPPING -> 503;
            default -> 409;
        };
        return new Problem(status, refusal.code().name(), refusal.reason());
    }

    public Problem with(String member, Object value) {
        members.put(member, value);
        return this;
    }

    Reply reply() {
        Reply reply = Reply.json(status, members);
        // Never Basic: a browser would ask for a password, and then send it with any site's requests.
        return status == Kind.NOT_SIGNED_IN.status ? reply.with(HttpHeaderNames.WWW_AUTHENTICATE, "Bearer") : reply;
    }
}
