package dev.detent.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.server.json.JsonOutput;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The answer to one request. Each carries the headers that keep a browser from running, framing or keeping it. */
public final class Reply implements Step {
    private static final String JSON = "application/json";
    private static final String CONTENT_POLICY = "default-src 'none'; script-src 'self'; style-src 'self';"
            + " font-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none';"
            + " frame-ancestors 'none'";

    /** The later parts of a body that is too large to hold. Each is asked for once the last has been sent. */
    public interface Parts {
        /** Null at the end. */
        byte @Nullable [] next() throws IOException;
    }

    private final HttpResponse head;
    private final byte[] start;
    private final @Nullable Parts rest;

    private Reply(int status, String type, long length, byte[] start, @Nullable Parts rest) {
        this.start = start;
        this.rest = rest;
        head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(status));
        head.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, type)
                .set(HttpHeaderNames.CONTENT_LENGTH, length)
                .set(HttpHeaderNames.CACHE_CONTROL, "no-store")
                .set(HttpHeaderNames.CONTENT_SECURITY_POLICY, CONTENT_POLICY)
                .set(HttpHeaderNames.X_FRAME_OPTIONS, "DENY")
                .set("x-content-type-options", "nosniff")
                .set("cross-origin-resource-policy", "same-origin")
                .set("cross-origin-opener-policy", "same-origin")
                .set("referrer-policy", "same-origin");
    }

    public static Reply of(int status, String type, byte[] body) {
        return new Reply(status, type, body.length, body, null);
    }

    public static Reply text(int status, String text) {
        return of(status, "text/plain; charset=utf-8", text.getBytes(UTF_8));
    }

    /** Takes what {@link JsonOutput} does. */
    public static Reply json(Object value) {
        return json(200, value);
    }

    static Reply json(int status, Object value) {
        return of(status, JSON, JsonOutput.bytesOf(value));
    }

    public static Reply jsonText(byte[] json) {
        return of(200, JSON, json);
    }

    /** Bytes that a browser saves, and never shows. The name must need no quoting. */
    public static Reply download(String name, long length, byte[] start, Parts rest) {
        return new Reply(200, "application/octet-stream", length, start, rest)
                .with(HttpHeaderNames.CONTENT_DISPOSITION, "attachment; filename=" + name)
                .with(HttpHeaderNames.CONTENT_SECURITY_POLICY, "sandbox; default-src 'none'; frame-ancestors 'none'");
    }

    public Reply with(CharSequence header, String value) {
        head.headers().set(header, value);
        return this;
    }

    HttpResponse head() {
        return head;
    }

    byte[] start() {
        return start;
    }

    @Nullable
    Parts rest() {
        return rest;
    }
}
