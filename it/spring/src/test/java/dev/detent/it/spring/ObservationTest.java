package dev.detent.it.spring;

import static dev.detent.spring.App.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.spring.App;
import dev.detent.spring.Inbox;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.transport.ReceiverContext;
import io.micrometer.observation.transport.SenderContext;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.context.annotation.Import;

class ObservationTest {
    private static final String PARENT = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

    /** Does what a tracer's propagator does. Boot's also looks for B3's headers, which are no legal property names. */
    @Import(Inbox.class)
    static class Propagator implements ObservationHandler<Observation.Context> {
        final List<String> sends = new CopyOnWriteArrayList<>();
        final List<List<String>> extracted = new CopyOnWriteArrayList<>();

        @Override
        public void onStart(Observation.Context context) {
            if (context instanceof SenderContext<?> sender) {
                inject(sender);
            } else if (context instanceof ReceiverContext<?> receiver) {
                extract(receiver);
            }
        }

        private <C> void inject(SenderContext<C> context) {
            sends.add(context.getName());
            context.getSetter().set(context.getCarrier(), "traceparent", PARENT);
            context.getSetter().set(context.getCarrier(), "X-B3-Sampled", "1");
        }

        private <C> void extract(ReceiverContext<C> context) {
            extracted.add(Arrays.asList(
                    context.getGetter().get(context.getCarrier(), "traceparent"),
                    context.getGetter().get(context.getCarrier(), "X-B3-TraceId")));
        }

        @Override
        public boolean supportsContext(Observation.Context context) {
            return true;
        }
    }

    @ParameterizedTest
    @EnumSource
    void aListenersObservationContinuesTheSendersTrace(Factory factory) {
        try (App app = factory.start(Propagator.class, App.IN_MEMORY, "logging.level.io.micrometer=off")) {
            app.jms().convertAndSend("in", "observed");

            patiently().until(() -> !app.bean(Inbox.class).received.isEmpty());
            assertThat(app.bean(Propagator.class).sends).containsExactly("jms.message.publish");
            assertThat(app.bean(Propagator.class).extracted).containsExactly(Arrays.asList(PARENT, null));
        }
    }
}
