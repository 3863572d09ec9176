package dev.detent.spring;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.jms.core.JmsTemplate;

/** A running Spring Boot application. It uses nothing that differs between Boot 3.5 and 4. */
public record App(ConfigurableApplicationContext context) implements AutoCloseable {
    public static final String IN_MEMORY = "detent.url=detent:embedded:memory";
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    @EnableAutoConfiguration
    public static class Empty {}

    public static App start(String... properties) {
        return start(Empty.class, properties);
    }

    public static App start(Class<?> beans, String... properties) {
        return new App(new SpringApplicationBuilder(Empty.class, beans)
                .properties(
                        "spring.main.banner-mode=off",
                        "spring.main.register-shutdown-hook=false",
                        "logging.level.root=warn",
                        "logging.level.dev.detent.spring=error",
                        "spring.jms.template.receive-timeout=" + PATIENCE.toMillis(),
                        "spring.jms.listener.receive-timeout=100ms")
                .run(Arrays.stream(properties).map(property -> "--" + property).toArray(String[]::new)));
    }

    public static ConditionFactory patiently() {
        return await().atMost(PATIENCE).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(10));
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    public JmsTemplate jms() {
        return bean(JmsTemplate.class);
    }

    public String health() {
        return ask("health().status.code", String.class);
    }

    @SuppressWarnings("unchecked")
    public Map<String, Object> healthDetails() {
        return ask("health().details", Map.class);
    }

    private <T> T ask(String expression, Class<T> type) {
        return new SpelExpressionParser()
                .parseExpression(expression)
                .getValue(context.getBean("jmsHealthIndicator"), type);
    }

    @Override
    public void close() {
        context.close();
    }
}
