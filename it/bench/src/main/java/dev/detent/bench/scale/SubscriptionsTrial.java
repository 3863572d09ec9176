package dev.detent.bench.scale;

import dev.detent.bench.client.Round;
import dev.detent.bench.client.Subscribers;
import java.time.Duration;
import java.util.List;

/** Publishing to ten thousand subscriptions, of which one matches, against publishing to ten. */
final class SubscriptionsTrial {
    private static final Duration WARM_UP = Duration.ofSeconds(30);
    private static final Duration LENGTH = Duration.ofSeconds(8);
    private static final int BURST = 1000;

    private SubscriptionsTrial() {}

    static List<Finding> run(Subject subject) throws Exception {
        Round round = subject.round();
        Subscribers few = new Subscribers(round, 10);
        Subscribers many = new Subscribers(round, 10_000);
        Duel.Step toFew = () -> few.publish(BURST);
        Duel.Step toMany = () -> many.publish(BURST);
        Duel.of(toFew, toMany, WARM_UP);
        Duel duel = Duel.of(toFew, toMany, LENGTH);
        round.disconnect();
        return List.of(
                Finding.of("With 10 subscriptions", "%,.0f /s", BURST * 1e6 / duel.smallMicros()),
                Finding.of("With 10,000", "%,.0f /s", BURST * 1e6 / duel.largeMicros()),
                Finding.atMost("The time of a publication, many to few", duel.ratio(), 2, "x"));
    }
}
