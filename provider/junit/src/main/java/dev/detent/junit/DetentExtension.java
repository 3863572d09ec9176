package dev.detent.junit;

import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.JMSContext;
import java.lang.reflect.AnnotatedElement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/** The extension behind {@link DetentTest}. */
public final class DetentExtension implements ParameterResolver {
    private static final Namespace NAMESPACE = Namespace.create(DetentExtension.class);

    /** Older versions of JUnit close only a {@code CloseableResource}, and newer ones warn of one that is nothing else. */
    @SuppressWarnings("deprecation")
    private record Running(TestEngine engine, Deque<DetentTest> configuration)
            implements ExtensionContext.Store.CloseableResource, AutoCloseable {
        @Override
        public void close() {
            engine.close();
        }
    }

    @Override
    public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
        return ExtensionContextScope.TEST_METHOD;
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        boolean isFactory = type.isAssignableFrom(DetentConnectionFactory.class)
                && type.getSimpleName().endsWith("ConnectionFactory");
        return isFactory || type.equals(TestEngine.class) || type.equals(JMSContext.class);
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        TestEngine engine = engineOf(context);
        if (type.equals(TestEngine.class)) {
            return engine;
        }
        return type.equals(JMSContext.class) ? engine.factory().createContext() : engine.factory();
    }

    private static TestEngine engineOf(ExtensionContext context) {
        Deque<DetentTest> configuration = configurationOf(context);
        ExtensionContext.Store store = context.getStore(NAMESPACE);
        Running running = store.get(Running.class, Running.class);
        if (running == null) {
            running = new Running(start(configuration), configuration);
            store.put(Running.class, running);
        } else if (running.configuration.size() != configuration.size()) {
            throw new ExtensionConfigurationException("The @DetentTest of " + context.getDisplayName()
                    + " has settings or MQSC, but its class has already started an engine for all its tests");
        }
        return running.engine;
    }

    /** The annotations that say something, from the outermost class to the method. */
    private static Deque<DetentTest> configurationOf(ExtensionContext innermost) {
        Map<AnnotatedElement, DetentTest> found = new LinkedHashMap<>();
        for (Optional<ExtensionContext> at = Optional.of(innermost);
                at.isPresent();
                at = at.get().getParent()) {
            at.get()
                    .getElement()
                    .ifPresent(element -> AnnotationSupport.findAnnotation(element, DetentTest.class)
                            .filter(test -> test.settings().length + test.mqsc().length > 0)
                            .ifPresent(test -> found.put(element, test)));
        }
        Deque<DetentTest> configuration = new ArrayDeque<>();
        found.values().forEach(configuration::addFirst);
        return configuration;
    }

    private static TestEngine start(Deque<DetentTest> configuration) {
        Map<String, String> settings = new LinkedHashMap<>();
        for (DetentTest test : configuration) {
            for (String setting : test.settings()) {
                String[] pair = setting.split("=", 2);
                if (pair.length < 2) {
                    throw new ExtensionConfigurationException(
                            "A setting of @DetentTest must be NAME=VALUE, not '" + setting + "'");
                }
                settings.put(pair[0].strip(), pair[1].strip());
            }
        }
        TestEngine engine = TestEngine.start(settings);
        try {
            for (DetentTest test : configuration) {
                if (test.mqsc().length > 0) {
                    engine.mqsc(String.join("\n", test.mqsc()));
                }
            }
            return engine;
        } catch (RuntimeException e) {
            engine.close();
            throw e;
        }
    }
}
