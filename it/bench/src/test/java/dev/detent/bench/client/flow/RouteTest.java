package dev.detent.bench.client.flow;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.detent.bench.client.round.Factories;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.round.Shape;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.XAConnectionFactory;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;

class RouteTest {
    private static final Shape THREE_CONSUMERS = Shape.flow(1, 3, 256);

    private String clientId;
    private String selector;

    @Test
    void findsALeftoverThatTheFirstConsumerWouldNotSelect() {
        Route route = new Route("q", Route.Kind.QUEUE, MessageForm.KEYED, THREE_CONSUMERS);
        Round round = roundOn((client, wanted) -> wanted == null || wanted.equals(MessageForm.KEYED.selector(2)));

        assertThatIllegalStateException().isThrownBy(() -> route.requireNothingLeft(round));
    }

    @Test
    void findsALeftoverInAnyDurableSubscription() {
        Route route = new Route("t", Route.Kind.DURABLE, MessageForm.BYTES, THREE_CONSUMERS);

        assertThatNoException().isThrownBy(() -> route.requireNothingLeft(roundOn((client, wanted) -> false)));
        assertThatIllegalStateException()
                .isThrownBy(() -> route.requireNothingLeft(roundOn((client, wanted) -> client.equals("t-2"))));
    }

    /** A provider that has a message only for some client IDs and selectors. */
    private Round roundOn(BiPredicate<String, String> hasMessage) {
        ConnectionFactory factory = fake(ConnectionFactory.class, hasMessage);
        return new Round(
                new Factories(factory, factory, fake(XAConnectionFactory.class, hasMessage)), "", Duration.ZERO);
    }

    private <T> T fake(Class<T> type, BiPredicate<String, String> hasMessage) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, given) -> {
            if (method.getName().equals("setClientID")) {
                clientId = (String) given[0];
            } else if (method.getName().equals("createConsumer")) {
                selector = (String) given[1];
            }
            boolean isEmpty = method.getName().equals("receive") && !hasMessage.test(clientId, selector);
            return isEmpty || method.getReturnType() == void.class ? null : fake(method.getReturnType(), hasMessage);
        }));
    }
}
