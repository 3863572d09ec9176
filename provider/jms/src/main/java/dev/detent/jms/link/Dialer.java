package dev.detent.jms.link;

import dev.detent.wire.EmbeddedEngines;
import dev.detent.wire.Login;
import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.ServiceLoader;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens links to the engine that a URL names. It keeps an embedded engine running from its first link until closed. */
public final class Dialer implements AutoCloseable {
    private final EngineUrl url;
    private final Settings settings;
    private final LinkOptions options;
    private EmbeddedEngines.@Nullable Lease lease;

    public Dialer(String url) throws JMSException {
        try {
            this.url = EngineUrl.parse(url);
            String location = this.url.embedded();
            Path folder = location == null || location.equals(EmbeddedEngines.MEMORY) ? null : Path.of(location);
            settings = Settings.load(this.url.options(), "the URL", folder);
            options = LinkOptions.of(settings, folder != null);
        } catch (IllegalArgumentException e) {
            throw Failures.of("INVALID_URL", Failures.describe(e), e);
        }
    }

    public Settings settings() {
        return settings;
    }

    /**
     * Connects to the first address that answers.
     *
     * @param problems told of failures that no caller hears of; it must return at once and run no application code
     */
    public Link dial(@Nullable Login login, Consumer<JMSException> problems) throws JMSException {
        return dial(login, true, problems);
    }

    /** Makes a link that ends with its first connection. Its next call then fails. */
    public Link dialOnce(Login login) throws JMSException {
        return dial(login, false, problem -> {});
    }

    private Link dial(@Nullable Login login, boolean reconnects, Consumer<JMSException> problems) throws JMSException {
        String location = url.embedded();
        return location == null ? dialRemote(login, reconnects, problems) : dialEmbedded(location, login, problems);
    }

    private Link dialRemote(@Nullable Login login, boolean reconnects, Consumer<JMSException> problems)
            throws JMSException {
        StringJoiner attempts = new StringJoiner(", or to ", "Could not connect to ", "");
        Exception last = null;
        List<EngineUrl.Host> inTurn = new ArrayList<>(url.hosts());
        for (EngineUrl.Host host : url.hosts()) {
            try {
                SocketTransport transport = new SocketTransport();
                transport.connect(host, options.connectNanos());
                return Link.open(transport, options, login, reconnects ? inTurn : List.of(), problems);
            } catch (IOException e) {
                checkLogin(e);
                attempts.add(host + " (" + Failures.describe(e) + ")");
                last = e;
                Collections.rotate(inTurn, -1);
            }
        }
        throw Failures.of(Failures.CONNECT_FAILED, attempts.toString(), last);
    }

    /** It never reconnects: an embedded engine that has stopped must not be started again behind its owner's back. */
    private Link dialEmbedded(String location, @Nullable Login login, Consumer<JMSException> problems)
            throws JMSException {
        try {
            return Link.open(lease(location).connect(), options, login, List.of(), problems);
        } catch (IOException | RuntimeException e) {
            checkLogin(e);
            String reason = "Could not connect to the embedded engine at " + location + ": " + Failures.describe(e);
            throw Failures.of(Failures.CONNECT_FAILED, reason, e);
        }
    }

    private static void checkLogin(Exception failure) throws JMSException {
        if (failure instanceof Dismissal dismissal && dismissal.code() == Refusal.Code.NOT_AUTHORISED) {
            throw Failures.refused(dismissal.code(), Failures.describe(dismissal));
        }
    }

    private synchronized EmbeddedEngines.Lease lease(String location) throws IOException {
        if (lease == null) {
            lease = ServiceLoader.load(EmbeddedEngines.class, EmbeddedEngines.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(() -> new IOException("dev.detent:detent-runtime is not on the class path"))
                    .acquire(location, settings);
        }
        return lease;
    }

    @Override
    public synchronized void close() {
        if (lease != null) {
            lease.close();
            lease = null;
        }
    }
}
