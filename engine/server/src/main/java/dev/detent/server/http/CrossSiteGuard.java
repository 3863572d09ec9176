package dev.detent.server.http;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.NetUtil;
import java.util.Collection;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Refuses what another site's page has made a browser send. */
public final class CrossSiteGuard {
    private static final Pattern PORT = Pattern.compile(":\\d*$");
    private static final Pattern SCHEME = Pattern.compile("^https?://");
    private static final Pattern JSON = Pattern.compile("(?i)application/json\\s*(;.*)?");

    private final Set<String> names;

    /** Takes the host names that lead to this port, besides {@code localhost}. */
    public CrossSiteGuard(Collection<String> names) {
        this.names = names.stream().map(CrossSiteGuard::nameIn).collect(Collectors.toUnmodifiableSet());
    }

    void check(Request request) {
        String host = request.header(HttpHeaderNames.HOST);
        // Whoever owns a name can point it at this address. With TLS, the certificate would give that away.
        if (!request.encryption().isOn() && !isOurs(nameIn(host))) {
            throw new Problem(
                    Problem.Kind.UNKNOWN_HOST,
                    "The engine does not know the name in the Host header. Use its address, or add the name to the"
                            + " setting http.hosts");
        }
        // Any site may link to the console's first page.
        if (!request.path().equals("/") && isFromElsewhere(request, host)) {
            throw new Problem(Problem.Kind.CROSS_SITE, "The request comes from a page of another origin");
        }
        // A form cannot have this type, and a script needs a CORS preflight, which is never granted.
        if (request.method().equals(HttpMethod.POST)
                && !JSON.matcher(request.header(HttpHeaderNames.CONTENT_TYPE)).matches()) {
            throw new Problem(Problem.Kind.NOT_JSON, "A POST needs the Content-Type application/json");
        }
    }

    private boolean isOurs(String name) {
        return name.isEmpty()
                || name.equals("localhost")
                || names.contains(name)
                || NetUtil.isValidIpV4Address(name)
                || NetUtil.isValidIpV6Address(name);
    }

    /** The browser's own verdict comes first, since it holds also behind a proxy that rewrites the Host. */
    private static boolean isFromElsewhere(Request request, String host) {
        String site = request.header("sec-fetch-site");
        if (!site.isEmpty()) {
            return !site.equals("same-origin") && !site.equals("none");
        }
        String origin = request.header(HttpHeaderNames.ORIGIN);
        return !origin.isEmpty() && !SCHEME.matcher(origin).replaceFirst("").equalsIgnoreCase(host);
    }

    private static String nameIn(String host) {
        return PORT.matcher(host.strip()).replaceFirst("").toLowerCase(Locale.ROOT);
    }
}
