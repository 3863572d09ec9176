package dev.detent.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.wire.Login;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Reads the header {@code Authorization}. Each reader gives null if the header has nothing of its kind. */
final class Authorization {
    /** Tells a session from an admin token, so that one that has ended does not count as a failed login. */
    static final String SESSION_MARK = "session.";

    private static final String BEARER = "Bearer ";
    private static final String BASIC = "Basic ";

    private Authorization() {}

    static @Nullable String sessionIn(Request request) {
        return after(BEARER + SESSION_MARK, request);
    }

    static @Nullable String tokenIn(Request request) {
        return after(BEARER, request);
    }

    static @Nullable Login loginIn(Request request) {
        if (request.header(HttpHeaderNames.AUTHORIZATION).length() > Callers.MAX_LOGIN_BYTES) {
            throw Problem.notSignedIn("A login may have " + Callers.MAX_LOGIN_BYTES + " bytes");
        }
        String token = tokenIn(request);
        if (token != null) {
            return new Login("", token);
        }
        String basic = after(BASIC, request);
        if (basic == null) {
            return null;
        }
        try {
            String[] parts = new String(Base64.getDecoder().decode(basic), UTF_8).split(":", 2);
            return new Login(parts[0], parts.length == 2 ? parts[1] : "");
        } catch (IllegalArgumentException e) {
            throw Problem.notSignedIn("A Basic login is USER:PASSWORD in Base64");
        }
    }

    private static @Nullable String after(String start, Request request) {
        String header = request.header(HttpHeaderNames.AUTHORIZATION);
        return header.regionMatches(true, 0, start, 0, start.length())
                ? header.substring(start.length()).strip()
                : null;
    }
}
