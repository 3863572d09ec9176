package dev.detent.it.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.spring.App;
import dev.detent.spring.Remote;
import jakarta.jms.ConnectionFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.jms.JmsComponent;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jms.core.JmsTemplate;

class CamelTest {
    private final Gate gate = new Gate();
    private final CamelContext camel = new DefaultCamelContext();
    private Remote engine;
    private App app;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        engine = new Remote(folder);
        app = Factory.POOLED.start(App.Empty.class, engine.property(), "logging.level.root=off");
        JmsComponent jms = JmsComponent.jmsComponent(app.bean(ConnectionFactory.class));
        jms.getConfiguration().setReceiveTimeout(100);
        jms.getConfiguration().setRecoveryInterval(100);
        jms.getConfiguration().setRequestTimeout(App.PATIENCE.toMillis());
        camel.addComponent("jms", jms);
        camel.start();
    }

    @AfterEach
    void stop() {
        camel.stop();
        app.close();
        engine.close();
    }

    @Test
    void aTransactedRouteMovesEachMessageOnceThroughAFailureAndARestart() throws Exception {
        RouteBuilder.addRoutes(
                camel,
                routes -> routes.from("jms:in?transacted=true").to("jms:out").process(exchange -> {
                    String body = exchange.getIn().getBody(String.class);
                    if (body.equals("held")) {
                        gate.pass();
                    } else if (body.equals("failing") && !exchange.getIn().getHeader("JMSRedelivered", Boolean.class)) {
                        throw new IllegalStateException("The test fails the first attempt");
                    }
                }));
        List<String> bodies = List.of("first", "failing", "held", "last");
        bodies.forEach(body -> app.jms().convertAndSend("in", body));

        gate.whileHeld(engine::restart);

        assertThat(bodies.stream().map(body -> app.jms().receiveAndConvert("out")))
                .containsExactlyInAnyOrderElementsOf(bodies);
        app.jms().setReceiveTimeout(JmsTemplate.RECEIVE_TIMEOUT_NO_WAIT);
        assertThat(app.jms().receive("out")).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "?replyTo=answers", "?replyTo=answers&replyToType=Exclusive"})
    void aRequestIsAnsweredAcrossARestart(String replies) throws Exception {
        RouteBuilder.addRoutes(
                camel,
                routes -> routes.from("jms:questions?transacted=true").process(exchange -> {
                    gate.pass();
                    exchange.getMessage().setBody("re " + exchange.getIn().getBody(String.class));
                }));
        try (ProducerTemplate asker = camel.createProducerTemplate()) {
            CompletableFuture<Object> reply = asker.asyncRequestBody("jms:questions" + replies, "held");

            gate.whileHeld(engine::restart);

            assertThat(reply.join()).isEqualTo("re held");
            assertThat(asker.requestBody("jms:questions" + replies, "next")).isEqualTo("re next");
        }
    }
}
