package dev.detent.store.jdbc.sql;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Securing;
import dev.detent.wire.settings.Settings;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The store's settings, checked.
 *
 * @param maxSegments the log is full beyond these
 */
public record Options(
        Tables tables,
        int segmentBytes,
        long maxSegments,
        Duration timeout,
        Duration takeoverAfter,
        Duration initialWait,
        Duration retryDelay,
        Duration retryDuration,
        boolean failsOver,
        Optional<String> barToNewStore) {
    /** Draining cannot free the open segment, nor those that wait for a checkpoint. */
    private static final int MIN_SEGMENTS = 4;

    private static final int RENEWALS_PER_TAKEOVER = 6;
    private static final int POLLS_PER_RENEWAL = 5;
    private static final Duration MIN_TAKEOVER = Duration.ofMillis(100);
    private static final Duration MAX_RENEWAL = Duration.ofMillis(500);

    public static Options of(Settings settings) {
        int segmentBytes = settings.get(Registry.SEGMENT_SIZE);
        long maxBytes = settings.get(Registry.JDBC_MAX_SIZE);
        if (maxBytes != 0 && maxBytes / segmentBytes < MIN_SEGMENTS) {
            throw new IllegalArgumentException(Registry.JDBC_MAX_SIZE.name() + " must be 0, or at least " + MIN_SEGMENTS
                    + " times " + Registry.SEGMENT_SIZE.name());
        }
        if (settings.get(Registry.JDBC_TAKEOVER).compareTo(MIN_TAKEOVER) < 0) {
            throw new IllegalArgumentException(
                    Registry.JDBC_TAKEOVER.name() + " must be at least " + MIN_TAKEOVER.toMillis() + "ms");
        }
        return new Options(
                new Tables(settings.get(Registry.JDBC_TABLE_PREFIX)),
                segmentBytes,
                maxBytes == 0 ? Long.MAX_VALUE : maxBytes / segmentBytes,
                settings.get(Registry.JDBC_TIMEOUT),
                settings.get(Registry.JDBC_TAKEOVER),
                settings.get(Registry.JDBC_INITIAL_WAIT),
                settings.get(Registry.JDBC_RETRY_DELAY),
                settings.get(Registry.JDBC_RETRY_DURATION),
                settings.get(Registry.JDBC_FAILOVER),
                Securing.barToNewStore(settings));
    }

    public Duration renewalInterval() {
        return Collections.min(List.of(MAX_RENEWAL, takeoverAfter.dividedBy(RENEWALS_PER_TAKEOVER)));
    }

    public Duration pollInterval() {
        return renewalInterval().dividedBy(POLLS_PER_RENEWAL);
    }
}
