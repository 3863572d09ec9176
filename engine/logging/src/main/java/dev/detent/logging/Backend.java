package dev.detent.logging;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.jul.LevelChangePropagator;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.core.spi.ContextAwareBase;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** Sets Logback up in code, which is quicker than from a file, and leaves the rest to a user's file if there is one. */
public final class Backend extends ContextAwareBase implements Configurator {
    /** Ratis takes hundreds of lines for an election, and the bridge reports Narayana's troubles in its own words. */
    private static final List<String> ERRORS_ONLY = List.of("org.apache.ratis", "com.arjuna");

    private static final Map<String, Level> LEVELS =
            Map.of("SEVERE", Level.ERROR, "WARNING", Level.WARN, "FINE", Level.DEBUG);

    private final TextLayout text = new TextLayout(ZoneId.systemDefault());
    private final Spool spool = new Spool(
            event -> System.err.print(Logging.isJson() ? new JsonLayout().doLayout(event) : text.doLayout(event)));

    @Override
    public ExecutionStatus configure(LoggerContext loggers) {
        setContext(loggers);
        ERRORS_ONLY.forEach(name -> loggers.getLogger(name).setLevel(Level.ERROR));
        Logging.started(this);
        if (Logging.hasOwnFile()) {
            loggers.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.INFO);
            LevelChangePropagator propagator = new LevelChangePropagator();
            propagator.setContext(loggers);
            propagator.start();
            loggers.addListener(propagator);
            return ExecutionStatus.INVOKE_NEXT_IF_ANY;
        }
        spool.setContext(loggers);
        spool.start();
        loggers.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(spool);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    /** Takes the levels of the JDK's loggers. */
    void show(java.util.logging.Logger... models) {
        for (java.util.logging.Logger model : models) {
            loggers()
                    .getLogger(model.getName().isEmpty() ? Logger.ROOT_LOGGER_NAME : model.getName())
                    .setLevel(LEVELS.getOrDefault(model.getLevel().getName(), Level.INFO));
        }
    }

    void flush() {
        spool.flush();
    }

    void finish() {
        spool.flush();
        loggers().stop();
    }

    private LoggerContext loggers() {
        return (LoggerContext) getContext();
    }
}
