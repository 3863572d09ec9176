package dev.detent.bench.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.bench.client.round.Factories;
import dev.detent.bench.process.Child;
import dev.detent.bench.process.Lines;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The client JVM. Its arguments are those of {@link Factories#of}. Each line of input is an {@link Order}, and gets an
 * {@link Answer}.
 */
public final class Client {
    private Client() {}

    public static void main(String[] arguments) throws Exception {
        // A provider's own threads must not keep a failed client alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            thread.getThreadGroup().uncaughtException(thread, failure);
            System.exit(1);
        });
        Factories factories =
                Factories.of(Class.forName(arguments[0]), Class.forName(arguments[1]), arguments[2], arguments[3]);
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            System.out.println(Child.ANSWER + Lines.encode(answer(Lines.decode(line, Order.class), factories)));
        }
        System.exit(0);
    }

    private static Answer answer(Order order, Factories factories) {
        try {
            return order.carryOut(factories);
        } catch (Exception e) {
            List<Throwable> causes = Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                    .toList();
            boolean unsupported = causes.stream().anyMatch(UnsupportedOperationException.class::isInstance);
            if (!unsupported) {
                e.printStackTrace(System.err);
            }
            return new Answer.Failure(causes.get(causes.size() - 1).toString(), unsupported);
        }
    }
}
