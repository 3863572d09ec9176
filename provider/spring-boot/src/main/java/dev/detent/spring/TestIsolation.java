package dev.detent.spring;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.test.context.ContextConfigurationAttributes;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.ContextCustomizerFactory;
import org.springframework.test.context.MergedContextConfiguration;

/**
 * Gives each context of Spring's test framework an engine in memory, unless a URL is set. In the default folder, tests
 * would take the messages of other contexts, of earlier runs and of the application itself.
 */
final class TestIsolation implements ContextCustomizerFactory {
    /** All are equal, so Spring still caches its contexts. */
    private record OwnEngine() implements ContextCustomizer {
        @Override
        public void customizeContext(ConfigurableApplicationContext context, MergedContextConfiguration test) {
            String url = "detent:embedded:memory:" + UUID.randomUUID();
            context.getEnvironment()
                    .getPropertySources()
                    .addLast(new MapPropertySource("detentTest", Map.of(SpringSettings.DEFAULT_URL_KEY, url)));
        }
    }

    @Override
    public ContextCustomizer createContextCustomizer(Class<?> test, List<ContextConfigurationAttributes> attributes) {
        return new OwnEngine();
    }
}
