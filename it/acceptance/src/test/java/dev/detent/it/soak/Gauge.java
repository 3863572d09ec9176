package dev.detent.it.soak;

/** What a process may leak. */
enum Gauge {
    HEAP("KiB of heap after a full collection", 512),
    DIRECT("KiB of direct memory", 512),
    THREADS("threads", 4),
    FILES("open files", 8),
    DISK("KiB of disk", 24 << 10);

    final String unit;

    /** By how much its low point may rise without a leak. */
    final long noise;

    Gauge(String unit, long noise) {
        this.unit = unit;
        this.noise = noise;
    }
}
