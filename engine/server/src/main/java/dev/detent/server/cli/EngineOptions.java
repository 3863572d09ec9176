package dev.detent.server.cli;

import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which engine a messaging command talks to. */
final class EngineOptions {
    private static final String DEFAULT_URL = "detent://127.0.0.1:7414";

    /** A command's use of its connection. */
    interface Work {
        void run(Connection connection) throws JMSException, IOException;
    }

    @Option(names = "--url", paramLabel = "URL", description = "The engine. Default: " + DEFAULT_URL)
    private @Nullable String url;

    @Option(names = "--data", paramLabel = "DIR", description = "The engine that runs on this data folder.")
    private @Nullable Path data;

    void connect(Work work) throws JMSException, IOException {
        ConsoleLog.showWarningsOnly();
        try (DetentConnectionFactory factory = new DetentConnectionFactory(chosenUrl());
                Connection connection = open(factory)) {
            connection.setExceptionListener(lost -> {}); // The command's own call fails, and says why.
            work.run(connection);
        }
    }

    private String chosenUrl() {
        if (data == null) {
            return url == null ? DEFAULT_URL : url;
        }
        if (url != null) {
            throw new Failure(Exit.USAGE, "Give either --url or --data, not both.");
        }
        return DataFolder.engineOf(data).url();
    }

    private static Connection open(DetentConnectionFactory factory) {
        try {
            return factory.createConnection();
        } catch (JMSException e) {
            if (e.getCause() instanceof IllegalArgumentException badUrl) {
                throw badUrl;
            }
            String advice = factory.getUrl().startsWith("detent:embedded:")
                    ? ""
                    : " Start the engine with `detent start`, or name it with --url or --data.";
            throw new Failure(Exit.UNREACHABLE, Failure.clause(e) + "." + advice);
        }
    }
}
