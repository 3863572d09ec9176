package dev.detent.core.watch;

import dev.detent.core.state.QueueCounters;
import dev.detent.wire.mq.PcfWriter;
import java.nio.ByteOrder;
import java.util.Map;

/** MQ's performance events, with their reason codes and what each arms and disarms. */
@SuppressWarnings("ImmutableEnumChecker") // The maps are immutable.
enum PerformanceEvent {
    DEPTH_HIGH(2224, Map.of("QDPHIEV", "DISABLED", "QDPLOEV", "ENABLED", "QDPMAXEV", "ENABLED")),
    DEPTH_LOW(2225, Map.of("QDPLOEV", "DISABLED", "QDPHIEV", "ENABLED", "QDPMAXEV", "ENABLED")),
    FULL(2053, Map.of("QDPMAXEV", "DISABLED", "QDPLOEV", "ENABLED")),
    SERVICE_HIGH(2226, Map.of("QSVCIEV", "OK")),
    SERVICE_OK(2227, Map.of("QSVCIEV", "HIGH"));

    static final String FORMAT = "MQEVENT";
    static final ByteOrder ORDER = ByteOrder.BIG_ENDIAN;

    private static final int EVENT_TYPE = 7;
    private static final int PERFORMANCE_COMMAND = 45;
    private static final int WARNING = 1;
    private static final int NAME_BYTES = 48;

    private static final int ENGINE_NAME = 2015;
    private static final int QUEUE_NAME = 2002;
    private static final int TIME_SINCE_RESET = 35;
    private static final int HIGH_DEPTH = 36;
    private static final int ENQUEUED = 37;
    private static final int DEQUEUED = 38;

    private final int reason;
    private final Map<String, String> arming;

    PerformanceEvent(int reason, Map<String, String> arming) {
        this.reason = reason;
        this.arming = arming;
    }

    Map<String, String> arming() {
        return arming;
    }

    byte[] body(String engine, String queue, QueueCounters.Period period, long now) {
        return new PcfWriter(new PcfWriter.Head(EVENT_TYPE, PERFORMANCE_COMMAND, 1, true, WARNING, reason), ORDER)
                .string(ENGINE_NAME, engine, NAME_BYTES)
                .string(QUEUE_NAME, queue, NAME_BYTES)
                .integer(TIME_SINCE_RESET, clamped((now - period.since()) / 1000))
                .integer(HIGH_DEPTH, period.highestDepth())
                .integer(ENQUEUED, clamped(period.in()))
                .integer(DEQUEUED, clamped(period.out()))
                .toBytes();
    }

    private static int clamped(long count) {
        return (int) Math.min(count, Integer.MAX_VALUE);
    }
}
