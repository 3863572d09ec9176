package dev.detent.ra.inbound;

import dev.detent.core.selector.Selector;
import dev.detent.ra.property.Values;
import dev.detent.wire.Refusal;
import jakarta.resource.spi.InvalidPropertyException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * An activation specification's properties in one set of terms, whichever product's names they came by.
 *
 * @param maxPrefetch the most messages that a worker fetches at a time
 * @param pauseAfter how many deliveries in a row must fail for the endpoint to pause, or 0 if it never does
 */
record EndpointSettings(
        DestinationChoice destination,
        SubscriptionChoice subscription,
        @Nullable String selector,
        boolean dupsOk,
        int concurrency,
        int maxPrefetch,
        int pauseAfter,
        int failureDelayMillis,
        Duration retryInterval,
        Duration stopTimeout) {

    static EndpointSettings of(Values values) throws InvalidPropertyException {
        Duration retryInterval = values.text("setupInterval") == null
                ? Duration.ofSeconds(values.number("retryInterval", 30))
                : Duration.ofMillis(values.number("setupInterval", 0));
        return new EndpointSettings(
                DestinationChoice.of(values),
                SubscriptionChoice.of(values),
                checked(values.text("messageSelector")),
                "Dups-ok-acknowledge".equals(values.text("acknowledgeMode")),
                values.number("maxConcurrency", 10),
                "AlwaysOff".equals(values.text("readAhead")) ? 1 : values.number("maxBatchSize", Integer.MAX_VALUE),
                pauseAfter(values),
                values.number("failingMessageDelay", 0),
                retryInterval,
                Duration.ofSeconds(values.number("stopTimeout", 10)));
    }

    private static @Nullable String checked(@Nullable String selector) throws InvalidPropertyException {
        try {
            return selector == null ? null : Selector.parse(selector).text();
        } catch (Refusal e) {
            throw wrong("messageSelector", "is wrong. " + e.reason());
        }
    }

    /** SIB names the failure that pauses, and MQ the number that it tolerates before that one. */
    private static int pauseAfter(Values values) throws InvalidPropertyException {
        int sib = Math.max(0, values.number("autoStopSequentialMessageFailure", 0));
        int mq =
                (int) Math.max(0, Math.min(Integer.MAX_VALUE, values.number("maxSequentialDeliveryFailures", -1) + 1L));
        if (sib > 0 && mq > 0 && sib != mq) {
            throw wrong(
                    "maxSequentialDeliveryFailures",
                    "pauses at failure " + mq + ", and autoStopSequentialMessageFailure at failure " + sib
                            + ". Keep one of the two.");
        }
        return Math.max(sib, mq);
    }

    static InvalidPropertyException wrong(String property, String complaint) {
        return new InvalidPropertyException("The activation specification's property " + property + " " + complaint);
    }
}
