package dev.detent.it.clock;

import dev.detent.jms.DetentConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/**
 * A tool that downloads all rows since the local time of its last sync. Arguments: the URL, the clock file that it shares
 * with the engine, and the instants at which to write a row and sync. It prints what each sync has fetched.
 */
final class Replicator {
    private Replicator() {}

    public static void main(String[] args) throws IOException {
        FakeClock clock = new FakeClock(Path.of(args[1]));
        try (JMSContext context = new DetentConnectionFactory(args[0]).createContext()) {
            LocalDateTime lastSync = now();
            for (int row = 1; row + 1 < args.length; row++) {
                clock.step(Duration.between(Instant.now(), Instant.parse(args[row + 1]))
                        .plusSeconds(1));
                context.createProducer().send(context.createTopic("rows"), "row " + row);
                try (JMSConsumer consumer = context.createConsumer(context.createTopic("rows?from=" + lastSync))) {
                    lastSync = now();
                    List<String> fetched = new ArrayList<>();
                    for (String text; (text = consumer.receiveBodyNoWait(String.class)) != null; ) {
                        fetched.add(text);
                    }
                    System.out.println(lastSync.toLocalTime() + " " + fetched);
                }
            }
        }
    }

    private static LocalDateTime now() {
        return LocalDateTime.now(ZoneId.systemDefault());
    }
}
