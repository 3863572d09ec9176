package dev.detent.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.XAConnectionFactory;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;

@DetentTest(settings = "queues.auto-create=false", mqsc = "DEFINE QLOCAL(ORDERS)")
class InjectionTest {
    @BeforeEach
    void sendOne(JMSContext context) {
        context.createProducer().send(context.createQueue("ORDERS"), "one");
    }

    @RepeatedTest(2)
    void eachTestHasAnEngineOfItsOwn(TestEngine engine) {
        assertThat(engine.depth("ORDERS")).isOne();
    }

    @Test
    void everyKindOfFactoryLeadsToIt(TestEngine engine, ConnectionFactory plain, XAConnectionFactory xa) {
        assertThat(plain).isSameAs(xa).isSameAs(engine.factory());
    }

    @Test
    void aFactoryOfTheApplicationFindsItByUrlAndDoesNotEndIt(TestEngine engine) {
        try (DetentConnectionFactory own = new DetentConnectionFactory(engine.url());
                JMSContext context = own.createContext()) {
            context.createProducer().send(context.createQueue("ORDERS"), "two");
        }

        assertThat(engine.depth("ORDERS")).isEqualTo(2);
    }

    @Test
    void theClassesSettingsHold(JMSContext context) {
        assertThatThrownBy(() -> context.createProducer().send(context.createQueue("OTHER"), "lost"))
                .isInstanceOf(InvalidDestinationRuntimeException.class);
    }

    @Test
    @DetentTest(settings = "queues.auto-create=true", mqsc = "DEFINE QALIAS(ALIAS) TARGET(ORDERS)")
    void aMethodAddsToThem(TestEngine engine, JMSContext context) {
        context.createProducer().send(context.createQueue("OTHER"), "made");
        context.createProducer().send(context.createQueue("ALIAS"), "two");

        assertThat(engine.depth("OTHER")).isOne();
        assertThat(engine.depth("ORDERS")).isEqualTo(2);
    }

    @Test
    void mqscGivesItsOutputOrFailsWithIt(TestEngine engine) {
        assertThat(engine.mqsc("DISPLAY QLOCAL(ORDERS) CURDEPTH")).contains("CURDEPTH(1)");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> engine.mqsc("DEFINE QLOCAL(ORDERS)"))
                .withMessageContaining("AMQ8150E");
    }

    @Test
    void aMisspeltSettingIsNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TestEngine.start(Map.of("queues.autocreate", "false")))
                .withMessageContaining("queues.auto-create");
    }

    @Test
    void closingEndsTheConnectionsAndTheUrl() {
        TestEngine engine = TestEngine.start();
        JMSContext context = engine.factory().createContext();

        engine.close();

        assertThatThrownBy(() -> context.createProducer().send(context.createQueue("q"), "late"))
                .isInstanceOf(JMSRuntimeException.class);
        try (DetentConnectionFactory late = new DetentConnectionFactory(engine.url())) {
            assertThatThrownBy(late::createConnection).hasMessageContaining("is over");
        }
    }

    @Nested
    class SharedByAClass {
        @BeforeAll
        static void startOne(TestEngine engine) {
            assertThat(engine.depth("ORDERS")).isZero();
        }

        @RepeatedTest(2)
        void keepsWhatEarlierTestsLeft(TestEngine engine, RepetitionInfo repetition) {
            assertThat(engine.depth("ORDERS")).isEqualTo(repetition.getCurrentRepetition());
        }
    }
}
