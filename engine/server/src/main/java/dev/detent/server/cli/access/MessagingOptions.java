package dev.detent.server.cli.access;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.logging.Logging;
import dev.detent.server.RunningEngine;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.wire.Login;
import dev.detent.wire.settings.Registry;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which engine a messaging command talks to, and as whom. */
public final class MessagingOptions {
    private static final String DEFAULT_URL = "detent://127.0.0.1:7414";

    /** A command's use of its connection. */
    public interface Work {
        void run(Connection connection) throws JMSException, IOException;
    }

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The engine that runs on this data folder. Without --user, logs in with its admin token."
                    + " Default: the engine at " + DEFAULT_URL)
    private @Nullable Path data;

    @Mixin
    private AccessOptions access = new AccessOptions();

    public void connect(Work work) throws JMSException, IOException {
        Logging.showWarningsOnly();
        connectKeepingLog(work);
    }

    /** For a command whose routine log is of interest. It may connect again and again. */
    public void connectKeepingLog(Work work) throws JMSException, IOException {
        access.check(data != null, false);
        RunningEngine local = data == null ? null : DataFolder.engineOf(data);
        try (DetentConnectionFactory factory = new DetentConnectionFactory(withoutReconnection(urlOf(local)));
                Connection connection = open(factory, access.loginTo(local))) {
            connection.setExceptionListener(lost -> {}); // The command's own call fails, and says why.
            work.run(connection);
        }
    }

    private String urlOf(@Nullable RunningEngine local) {
        if (local != null) {
            return local.url();
        }
        return Objects.requireNonNullElse(access.url(), DEFAULT_URL);
    }

    /** Unless the URL asks otherwise, a command fails with its engine. A receive would take an outage for an empty queue. */
    private static String withoutReconnection(String url) {
        String option = Registry.RECONNECT_TIMEOUT.name() + "=";
        return url.contains(option) ? url : url.strip() + (url.contains("?") ? "&" : "?") + option + "0";
    }

    private static Connection open(DetentConnectionFactory factory, @Nullable Login login) {
        try {
            return login == null
                    ? factory.createConnection()
                    : factory.createConnection(login.user(), login.password());
        } catch (JMSSecurityException e) {
            throw new Failure(Exit.FAILED, Failure.clause(e) + "." + (login == null ? " Use --user or --data." : ""));
        } catch (JMSException e) {
            if (e.getCause() instanceof IllegalArgumentException badUrl) {
                throw badUrl;
            }
            String advice = e.getCause() instanceof ConnectException
                    ? " Start the engine with `detent start`, or name it with --url or --data."
                    : "";
            throw new Failure(Exit.UNREACHABLE, Failure.clause(e) + "." + advice);
        }
    }
}
