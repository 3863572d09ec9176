package dev.detent.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.TransactionRolledBackRuntimeException;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

@DetentTest
class FaultsTest {
    private static final long PATIENCE = 60_000;

    private final TestEngine engine;
    private final JMSContext context;
    private final Queue orders;

    FaultsTest(TestEngine engine, JMSContext context) {
        this.engine = engine;
        this.context = context;
        orders = context.createQueue("orders");
    }

    @Test
    void aCrashKeepsWhatIsPersistentAndNothingElse() {
        context.createProducer().setDeliveryMode(DeliveryMode.NON_PERSISTENT).send(orders, "fleeting");
        context.createProducer().send(orders, "kept");

        engine.crash();
        engine.restart();

        assertThat(engine.depth("orders")).isOne();
        assertThat(context.createConsumer(orders).receiveBody(String.class, PATIENCE))
                .isEqualTo("kept");
    }

    @Test
    void aMessageThatWasSeenComesBackFlagged() throws JMSException {
        context.createProducer().send(orders, "once");
        JMSContext work = context.createContext(JMSContext.SESSION_TRANSACTED);
        JMSConsumer consumer = work.createConsumer(orders);
        assertThat(consumer.receive(PATIENCE).getJMSRedelivered()).isFalse();
        work.createProducer().send(work.createQueue("invoices"), "uncommitted");

        engine.crash();
        engine.restart();

        assertThatThrownBy(work::commit).isInstanceOf(TransactionRolledBackRuntimeException.class);
        Message again = consumer.receive(PATIENCE);
        assertThat(again.getJMSRedelivered()).isTrue();
        assertThat(engine.depth("invoices")).isZero();
    }

    @Test
    void aSendWaitsThroughCrashesAndCutsAndTakesEffectOnce() {
        CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < 2000; i++) {
                context.createProducer().send(orders, i);
            }
        });
        for (long depth = 100; depth < 2000 && !sending.isDone(); depth += 200) {
            while (engine.depth("orders") < depth && !sending.isDone()) {
                Thread.onSpinWait();
            }
            if (depth % 400 == 100) {
                engine.crash();
                engine.restart();
            } else {
                engine.disconnect();
            }
        }
        sending.join();

        JMSConsumer consumer = context.createConsumer(orders);
        for (int i = 0; i < 2000; i++) {
            assertThat(consumer.receiveBody(Integer.class, PATIENCE)).isEqualTo(i);
        }
        assertThat(consumer.receiveNoWait()).isNull();
    }

    @Test
    void aCutEndsTheConnectionButNotTheEngine() {
        context.createProducer().setDeliveryMode(DeliveryMode.NON_PERSISTENT).send(orders, "fleeting");
        JMSContext work = context.createContext(JMSContext.SESSION_TRANSACTED);
        work.createProducer().send(orders, "uncommitted");
        context.createProducer().send(orders, "kept");

        engine.disconnect();

        assertThatThrownBy(work::commit).isInstanceOf(TransactionRolledBackRuntimeException.class);
        assertThat(engine.depth("orders")).isEqualTo(2);
    }

    @Test
    void aLargeMessageOutlastsACleanRestart() {
        byte[] body = new byte[8 << 20];
        new Random(1).nextBytes(body);
        context.createProducer().send(orders, body);

        engine.restart();

        assertThat(context.createConsumer(orders).receiveBody(byte[].class, PATIENCE))
                .isEqualTo(body);
    }

    @Test
    void aCrashedEngineStaysDown() {
        engine.crash();

        assertThatIllegalStateException().isThrownBy(() -> engine.depth("orders"));
        try (DetentConnectionFactory impatient = new DetentConnectionFactory(engine.url() + "?sib.trm.linger=0")) {
            assertThatThrownBy(impatient::createConnection).hasMessageContaining("The test's engine is down");
        }
    }
}
