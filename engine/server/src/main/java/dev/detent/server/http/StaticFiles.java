package dev.detent.server.http;

import io.netty.handler.codec.http.HttpMethod;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves one folder of the class path. The files hold no data, so they are for anyone. */
final class StaticFiles implements Routes.Handler<Request> {
    /** No part starts with a dot, and there are no escapes, so no path can leave the folder. */
    private static final Pattern PATH = Pattern.compile("(?:/\\w[\\w.-]*){1,8}\\.(\\w+)");

    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "txt", "text/plain; charset=utf-8",
            "svg", "image/svg+xml",
            "png", "image/png",
            "woff2", "font/woff2");

    private final String folder;

    StaticFiles(String folder) {
        this.folder = folder;
    }

    @Override
    public Reply answer(Request request) throws IOException {
        String path = request.path().equals("/") ? "/index.html" : request.path();
        Matcher parts = PATH.matcher(path);
        String type = parts.matches() ? TYPES.get(parts.group(1)) : null;
        if (type != null && Routes.methodOf(request).equals(HttpMethod.GET)) {
            try (InputStream file = StaticFiles.class.getResourceAsStream(folder + path)) {
                if (file != null) {
                    return Reply.of(200, type, file.readAllBytes());
                }
            }
        }
        throw new Problem(Problem.Kind.NOT_FOUND, "Nothing has this path");
    }
}
