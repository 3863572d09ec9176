package dev.detent.it.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddedExitTest {
    private static final int TAKEN = 1500;

    @Test
    void aJvmThatExitsWithoutClosingKeepsItsAcknowledgements(@TempDir Path folder) throws Exception {
        assertThat(firstLeftAfter("exit", folder)).isEqualTo(TAKEN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"halt", "halt in a listener"})
    void aJvmThatDiesRepeatsOnlyItsLastMessage(String ending, @TempDir Path folder) throws Exception {
        assertThat(firstLeftAfter(ending, folder)).isIn(TAKEN - 1, TAKEN);
    }

    private static int firstLeftAfter(String ending, Path folder) throws Exception {
        String url = "detent:embedded:" + folder.resolve("data") + "?store.segment-size=1MiB";
        try (var factory = new DetentConnectionFactory(url);
                JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            for (int number = 0; number <= TAKEN; number++) {
                context.createProducer().send(context.createQueue("q"), String.valueOf(number));
            }
            context.commit();
        }
        String classPath = System.getProperty("java.class.path");

        new Run(new ProcessBuilder(Run.JAVA, "-cp", classPath, Leaver.class.getName(), url, ending), folder)
                .exitsWith(0);

        try (var factory = new DetentConnectionFactory(url);
                JMSContext context = factory.createContext()) {
            return Integer.parseInt(
                    context.createConsumer(context.createQueue("q")).receiveBodyNoWait(String.class));
        }
    }

    static final class Leaver {
        public static void main(String[] args) {
            JMSContext context = new DetentConnectionFactory(args[0]).createContext();
            JMSConsumer consumer = context.createConsumer(context.createQueue("q"));
            if (args[1].endsWith("listener")) {
                AtomicInteger taken = new AtomicInteger();
                consumer.setMessageListener(message -> {
                    if (taken.incrementAndGet() == TAKEN) {
                        Runtime.getRuntime().halt(0);
                    }
                });
                return;
            }
            for (int taken = 0; taken < TAKEN; taken++) {
                consumer.receive();
            }
            if (args[1].equals("halt")) {
                Runtime.getRuntime().halt(0);
            }
        }
    }
}
