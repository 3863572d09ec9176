package dev.detent.bench.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.bench.process.Child;
import jakarta.jms.ConnectionFactory;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.time.Duration;

/**
 * The client JVM. Arguments: the connection factory's class, the producers' URL, the consumers' URL and a scenario.
 * Each line of input is the length of a round to run, and is answered with that round's measurement.
 */
public final class Client {
    private Client() {}

    public static void main(String[] arguments) throws Exception {
        // A provider's own threads must not keep a failed client alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            thread.getThreadGroup().uncaughtException(thread, failure);
            System.exit(1);
        });
        ConnectionFactory factory = factory(Class.forName(arguments[0]), arguments[1]);
        ConnectionFactory consumers = factory(factory.getClass(), arguments[2]);
        Scenario scenario = Scenario.valueOf(arguments[3]);
        scenario.prepare(new Round(factory, Duration.ZERO));
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String length = input.readLine(); length != null; length = input.readLine()) {
            Measurement measurement = scenario.run(new Round(factory, consumers, Duration.parse(length)));
            System.out.println(Child.ANSWER + measurement.toLine());
        }
        System.exit(0);
    }

    public static ConnectionFactory factory(Class<?> type, String url) throws ReflectiveOperationException {
        return type.asSubclass(ConnectionFactory.class)
                .getConstructor(String.class)
                .newInstance(url);
    }
}
