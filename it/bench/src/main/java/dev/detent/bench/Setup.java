package dev.detent.bench;

import dev.detent.bench.client.round.Shape;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * What the options have chosen for a run.
 *
 * @param shape the parameters that replace the usual ones
 * @param stores where the scratch folders go
 */
record Setup(
        Checkout checkout,
        List<Provider> providers,
        Shape shape,
        List<String> brokerFlags,
        List<String> clientFlags,
        boolean tls,
        Duration syncDelay,
        Path stores) {
    /** What a row's name gains, so that it is not taken for one that ran under the usual conditions. */
    String conditions() {
        String millis =
                BigDecimal.valueOf(syncDelay.toNanos(), 6).stripTrailingZeros().toPlainString();
        return (tls ? " tls" : "") + (syncDelay.isZero() ? "" : " sync=" + millis + "ms");
    }
}
