package dev.detent.spring;

import static dev.detent.spring.App.IN_MEMORY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.wire.Login;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import jakarta.jms.ConnectionFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;
import org.springframework.boot.actuate.endpoint.SanitizableData;
import org.springframework.boot.actuate.endpoint.Sanitizer;
import org.springframework.boot.actuate.endpoint.SanitizingFunction;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.jms.connection.CachingConnectionFactory;
import org.springframework.util.FileSystemUtils;

class ConfigurationTest {
    @Test
    void withNoConfigurationAMessageOutlivesTheApplication() throws Exception {
        FileSystemUtils.deleteRecursively(Path.of("detent-data"));
        try (App app = App.start()) {
            assertThat(app.bean(ConnectionFactory.class)).isInstanceOf(CachingConnectionFactory.class);
            app.jms().convertAndSend("in", "kept");
        }
        try (App app = App.start(Inbox.class)) {
            App.patiently()
                    .untilAsserted(
                            () -> assertThat(app.bean(Inbox.class).received).containsExactly("kept"));
        }
        assertThat(FileSystemUtils.deleteRecursively(Path.of("detent-data"))).isTrue();
    }

    @Test
    void propertiesAreSettingsInAnyOfSpringsSpellings(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("password"), "not-a-real-one\n");
        try (App app = App.start(
                IN_MEMORY,
                "detent.user=billing",
                "detent.password.file=" + file,
                "detent.clientId=till",
                "detent.call.timeout=7s",
                "detent.sib.msgstore.jdbcFailoverOnDBConnectionLoss=false",
                "spring.jms.cache.enabled=false")) {
            Settings settings = app.bean(DetentConnectionFactory.class).settings();
            assertThat(settings.get(Registry.CLIENT_ID)).isEqualTo("till");
            assertThat(settings.get(Registry.CALL_TIMEOUT)).isEqualTo(Duration.ofSeconds(7));
            assertThat(settings.get(Registry.JDBC_FAILOVER)).isFalse();
            assertThat(app.bean(Detent.class).dialer().login()).isEqualTo(new Login("billing", "not-a-real-one"));
        }
    }

    @Test
    void variablesThatKubernetesSetsForAServiceAreNoSettingsOfAClient() {
        StandardEnvironment environment = new StandardEnvironment();
        environment
                .getPropertySources()
                .addFirst(new SystemEnvironmentPropertySource(
                        "systemEnvironment",
                        Map.of(
                                "DETENT_URL", "detent://127.0.0.1:1",
                                "DETENT_CLIENT_ID", "till",
                                "DETENT_PORT", "tcp://127.0.0.1:1",
                                "DETENT_SERVICE_HOST", "127.0.0.1")));
        ConfigurationPropertySources.attach(environment);

        Settings settings = SpringSettings.completed(SpringSettings.ofClient(environment), environment);

        assertThat(settings.get(Registry.URL)).isEqualTo("detent://127.0.0.1:1");
        assertThat(settings.get(Registry.CLIENT_ID)).isEqualTo("till");
    }

    @Test
    void aMistakeStopsTheStartAndIsNamed() {
        assertThatThrownBy(() -> App.start(IN_MEMORY, "detent.call.timout=5s", "logging.level.root=off"))
                .hasMessageContainingAll("call.timout", "call.timeout");
        assertThatThrownBy(() -> App.start(IN_MEMORY, "detent.pool.enable=true", "logging.level.root=off"))
                .hasMessageContainingAll("detent.pool.enable ", "detent.pool.enabled");
        assertThatThrownBy(() -> App.start(IN_MEMORY, "detent.cache.size=plenty", "logging.level.root=off"))
                .hasMessageContainingAll("cache.size", "plenty");
    }

    @Test
    void theCacheAndThePoolTakeBootsUsualProperties() {
        try (App app = App.start(IN_MEMORY, "spring.jms.cache.session-cache-size=9")) {
            CachingConnectionFactory cache = app.bean(CachingConnectionFactory.class);
            assertThat(cache.getSessionCacheSize()).isEqualTo(9);
            assertThat(cache.isCacheConsumers()).isFalse();
            assertThat(cache.isCacheProducers()).isTrue();
        }
        JmsPoolConnectionFactory pool;
        try (App app = App.start(IN_MEMORY, "detent.pool.enabled=true", "detent.pool.max-connections=4")) {
            pool = app.bean(JmsPoolConnectionFactory.class);
            app.jms().convertAndSend("out", "pooled");
            assertThat(pool.getMaxConnections()).isEqualTo(4);
            assertThat(pool.getNumConnections()).isPositive();
        }
        assertThat(pool.getNumConnections()).isZero();
    }

    static class OwnFactory {
        @Bean
        ConnectionFactory own() {
            return new DetentConnectionFactory("detent:embedded:memory");
        }
    }

    @Test
    void itBacksOffBeforeTheApplicationsOwnFactory() {
        try (App app = App.start(OwnFactory.class)) {
            assertThat(app.context().getBeanNamesForType(ConnectionFactory.class))
                    .containsExactly("own");
            assertThat(app.context().getBeanNamesForType(Detent.class)).isEmpty();
        }
    }

    @Test
    void anotherBrokersAddressIsNotPassedOverInSilence() {
        String artemis = "spring.artemis.broker-url=tcp://127.0.0.1:1";
        assertThatThrownBy(() -> App.start(artemis, "logging.level.root=off"))
                .hasMessageContainingAll("spring.artemis.broker-url", "detent.url", "detent.enabled=false");
        try (App app = App.start(artemis, "detent.enabled=false", "spring.jms.cache.enabled=false")) {
            assertThat(app.bean(ConnectionFactory.class).getClass().getName()).contains("artemis");
        }
        List<String> warnings = new ArrayList<>();
        Logger log = Logger.getLogger(OtherProviders.class.getName());
        log.setFilter(line -> warnings.add(line.getMessage()));
        try (App app = App.start(
                artemis, IN_MEMORY, "spring.jms.cache.enabled=false", "logging.level.dev.detent.spring=warn")) {
            assertThat(app.bean(ConnectionFactory.class)).isInstanceOf(DetentConnectionFactory.class);
            assertThat(warnings).singleElement().asString().contains("DET8002W", "Artemis");
        } finally {
            log.setFilter(null);
        }
    }

    @Test
    void theActuatorShowsNoSecret() {
        try (App app = App.start(IN_MEMORY)) {
            SanitizingFunction secrets = app.context().getBean("detentSecrets", SanitizingFunction.class);
            assertThat(secrets.apply(new SanitizableData(null, "DETENT_STORE_JDBC_URL", "x"))
                            .getValue())
                    .isEqualTo(SanitizableData.SANITIZED_VALUE);
            assertThat(secrets.apply(new SanitizableData(null, "detent.user", "x"))
                            .getValue())
                    .isEqualTo("x");
            Sanitizer all = new Sanitizer(
                    app.context().getBeansOfType(SanitizingFunction.class).values());
            String url = "detent:embedded:data?store.jdbc.password=x";
            assertThat(all.sanitize(new SanitizableData(null, "DETENT_URL", url), true))
                    .isEqualTo("detent:embedded:data?" + SanitizableData.SANITIZED_VALUE);
        }
    }

    @Test
    void anIdeLearnsEveryProperty() throws Exception {
        String metadata = "";
        for (Resource file : new PathMatchingResourcePatternResolver()
                .getResources("classpath*:META-INF/spring-configuration-metadata.json")) {
            metadata += file.getContentAsString(StandardCharsets.UTF_8);
        }
        assertThat(metadata).contains("detent.url", "detent.password.env", "detent.pool.enabled");
    }
}
