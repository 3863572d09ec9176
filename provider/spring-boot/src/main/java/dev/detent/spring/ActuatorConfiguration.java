package dev.detent.spring;

import dev.detent.metrics.EngineMetrics;
import dev.detent.runtime.embedded.EmbeddedEngineProvider;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Setting;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.SanitizableData;
import org.springframework.boot.actuate.endpoint.SanitizingFunction;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/**
 * What the actuator shows. The health indicator takes the name of Boot's own, which would call a cached connection
 * healthy in an outage.
 */
@Configuration(proxyBeanMethods = false)
class ActuatorConfiguration {
    @Bean
    HealthCheck detentPulse(Detent detent, Environment environment) {
        return new HealthCheck(detent.dialer(), Property.HEALTH_TIMEOUT.in(Binder.get(environment)));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(
            name = "org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator")
    static class Boot3 {
        @Bean
        @org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator("jms")
        @ConditionalOnMissingBean(name = {"jmsHealthIndicator", "jmsHealthContributor"})
        org.springframework.boot.actuate.health.HealthIndicator jmsHealthIndicator(HealthCheck check) {
            return () -> {
                HealthCheck.Reading reading = check.take();
                return org.springframework.boot.actuate.health.Health.status(reading.status())
                        .withDetails(reading.details())
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
    static class Boot4 {
        @Bean
        @org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator("jms")
        @ConditionalOnMissingBean(name = {"jmsHealthIndicator", "jmsHealthContributor"})
        org.springframework.boot.health.contributor.HealthIndicator jmsHealthIndicator(HealthCheck check) {
            return () -> {
                HealthCheck.Reading reading = check.take();
                return org.springframework.boot.health.contributor.Health.status(reading.status())
                        .withDetails(reading.details())
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "io.micrometer.core.instrument.MeterRegistry")
    static class Meters {
        /** Boot binds it to the application's registry. A remote engine serves its own metrics. */
        @Bean
        @Nullable
        EngineMetrics detentMetrics(Detent detent) {
            return Optional.ofNullable(detent.dialer().embedded())
                    .flatMap(EmbeddedEngineProvider::engineAt)
                    .map(EngineMetrics::new)
                    .orElse(null);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.actuate.endpoint.SanitizingFunction")
    static class Secrets {
        /** Hides them under any spelling, also where the application shows its other values. */
        @Bean
        SanitizingFunction detentSecrets() {
            List<String> secrets = Registry.all().stream()
                    .filter(Setting::isSecret)
                    .map(setting -> letters(Property.nameOf(setting.name())))
                    .toList();
            return data -> secrets.contains(letters(data.getLowerCaseKey())) ? data.withSanitizedValue() : data;
        }

        /** An embedded URL's options can hold the store's secrets. */
        @Bean
        SanitizingFunction detentUrlOptions() {
            return data ->
                    data.getValue() instanceof String text && text.strip().matches("(?s)detents?:.*\\?.*")
                            ? data.withValue(text.substring(0, text.indexOf('?') + 1) + SanitizableData.SANITIZED_VALUE)
                            : data;
        }

        private static String letters(String name) {
            return name.replaceAll("[-._]", "");
        }
    }
}
