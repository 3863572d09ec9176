package dev.detent.it.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import java.io.File;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs a {@code javax.jms} program on what {@code ./detent classpath --javax} prints. */
class JavaxClientTest {
    private static final Path PROGRAM =
            Path.of("src/test/resources/JavaxResponder.java").toAbsolutePath();
    private static final String GREETING = "JMS 2.0 refuses a selector with javax.jms.InvalidSelectorRuntimeException";

    @TempDir
    Path folder;

    @Test
    void exchangesEveryTypeOfMessageWithAJakartaProgram() throws Exception {
        String classPath =
                Run.detent(folder, "classpath", "--javax").exitsWith(0).out().strip();
        assertThat(classPath.split(File.pathSeparator)).hasSize(3);

        try (EngineProcess engine = EngineProcess.start(folder);
                JMSContext context = new DetentConnectionFactory(engine.url()).createContext()) {
            Queue requests = context.createQueue("requests");
            Queue replies = context.createTemporaryQueue();
            JMSProducer producer = context.createProducer().setJMSReplyTo(replies);
            StreamMessage stream = context.createStreamMessage();
            stream.writeLong(7);
            stream.writeString("bolts");
            producer.send(requests, "grüezi")
                    .send(requests, "abc".getBytes(UTF_8))
                    .send(requests, Map.<String, Object>of("count", 20))
                    .send(requests, LocalDate.of(2020, 2, 28))
                    .send(requests, stream);

            assertThat(respond(classPath, engine.url())).isEqualToIgnoringNewLines(GREETING + "5 answered");

            JMSConsumer consumer = context.createConsumer(replies);
            assertThat(consumer.receiveBodyNoWait(String.class)).isEqualTo("GRÜEZI");
            assertThat(consumer.receiveBodyNoWait(byte[].class)).asString(UTF_8).isEqualTo("abcabc");
            assertThat(consumer.receiveBodyNoWait(Map.class)).isEqualTo(Map.of("count", 21));
            assertThat(consumer.receiveBodyNoWait(LocalDate.class)).isEqualTo("2020-02-29");
            StreamMessage swapped = (StreamMessage) consumer.receiveNoWait();
            assertThat(swapped.readObject()).isEqualTo("bolts");
            assertThat(swapped.readObject()).isEqualTo(7L);
            assertThat(swapped.getJMSCorrelationID()).isEqualTo(stream.getJMSMessageID());
        }
    }

    @Test
    void embedsAnEngineOnAStoreThatAJakartaProgramWrote() throws Exception {
        String url = "detent:embedded:" + folder.resolve("store");
        try (var factory = new DetentConnectionFactory(url);
                JMSContext context = factory.createContext()) {
            context.createProducer()
                    .setJMSReplyTo(context.createQueue("replies"))
                    .send(context.createQueue("requests"), "stored");
        }

        Run printed = Run.detent(folder, "classpath", "--javax", "--embedded").exitsWith(0);
        assertThat(respond(printed.out().strip(), url)).contains("1 answered");

        try (var factory = new DetentConnectionFactory(url);
                JMSContext context = factory.createContext()) {
            Message reply =
                    context.createConsumer(context.createQueue("replies")).receiveNoWait();
            assertThat(reply.getBody(String.class)).isEqualTo("STORED");
        }
    }

    private String respond(String classPath, String url) throws Exception {
        assertThat(classPath).doesNotContain("jakarta.jms");
        ProcessBuilder java =
                new ProcessBuilder(Run.JAVA, "-XX:TieredStopAtLevel=1", "-cp", classPath, PROGRAM.toString(), url);
        return new Run(java, folder).exitsWith(0).out();
    }
}
