package dev.detent.it.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.spring.App;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.context.annotation.Import;
import org.springframework.jms.annotation.JmsListener;

class RequestsTest {
    @Import(Containers.class)
    static class Echo {
        @JmsListener(destination = "requests")
        String answer(String request) {
            return request;
        }
    }

    /** The engine has room for one request's temporary queue, consumer and session, beside the listener's. */
    @ParameterizedTest
    @EnumSource
    void answeredAndUnansweredRequestsLeaveNothingBehind(Factory factory) throws JMSException {
        try (App app = factory.start(
                Echo.class,
                App.IN_MEMORY,
                "detent.limits.temporaries=1",
                "detent.limits.consumers=2",
                "detent.limits.sessions=2")) {
            for (int i = 0; i < 10; i++) {
                String text = "request " + i;
                app.jms().setReceiveTimeout(1);
                assertThat(app.jms().sendAndReceive("nobody", session -> session.createTextMessage(text)))
                        .isNull();
                app.jms().setReceiveTimeout(App.PATIENCE.toMillis());
                Message reply = app.jms().sendAndReceive("requests", session -> session.createTextMessage(text));
                assertThat(reply.getBody(String.class)).isEqualTo(text);
            }
        }
    }
}
