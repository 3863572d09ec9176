package dev.detent.server.http;

import dev.detent.wire.tls.Encryption;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.QueryStringDecoder;

/**
 * A request that has arrived whole.
 *
 * @param from {@code HOST:PORT}
 * @param vouch tells the connection that the caller has proved who it is
 */
@SuppressWarnings("ArrayRecordComponent") // A body is passed on, never compared.
public record Request(
        HttpMethod method,
        String uri,
        HttpHeaders headers,
        byte[] body,
        String from,
        Encryption encryption,
        Runnable vouch) {
    /** As it was sent, with no escapes undone. */
    public String path() {
        return new QueryStringDecoder(uri).rawPath();
    }

    /** Empty if there is none. */
    public String header(CharSequence name) {
        return headers.get(name, "");
    }

    @Override
    public String toString() {
        return method + " " + path(); // The rest may be secret.
    }
}
