package dev.detent.bench.scale;

import dev.detent.bench.client.round.Round;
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
        PairedTiming.Step toFew = () -> few.publish(BURST);
        PairedTiming.Step toMany = () -> many.publish(BURST);
        PairedTiming.of(toFew, toMany, WARM_UP);
        PairedTiming timing = PairedTiming.of(toFew, toMany, LENGTH);
        round.disconnect();
        return List.of(
                Finding.of("With 10 subscriptions", "%,.0f /s", BURST * 1e6 / timing.smallMicros()),
                Finding.of("With 10,000", "%,.0f /s", BURST * 1e6 / timing.largeMicros()),
                Finding.atMost("The time of a publication, many to few", timing.ratio(), 2, "x"));
    }
}
