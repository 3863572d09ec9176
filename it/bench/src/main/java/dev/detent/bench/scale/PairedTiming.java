package dev.detent.bench.scale;

import java.time.Duration;

/** The mean times of two steps that take short turns, so that whatever else the machine does slows both alike. */
record PairedTiming(double smallMicros, double largeMicros) {
    private static final Duration TURN = Duration.ofMillis(100);

    interface Step {
        void run() throws Exception;
    }

    static PairedTiming of(Step small, Step large, Duration length) throws Exception {
        Timer smallTimer = new Timer();
        Timer largeTimer = new Timer();
        while (smallTimer.nanos + largeTimer.nanos < length.toNanos()) {
            smallTimer.takeTurn(small);
            largeTimer.takeTurn(large);
        }
        return new PairedTiming(smallTimer.meanMicros(), largeTimer.meanMicros());
    }

    static double millisOf(Step step) throws Exception {
        long start = System.nanoTime();
        step.run();
        return (System.nanoTime() - start) / 1e6;
    }

    double ratio() {
        return largeMicros / smallMicros;
    }

    private static final class Timer {
        long nanos;
        long steps;

        void takeTurn(Step step) throws Exception {
            long start = System.nanoTime();
            do {
                step.run();
                steps++;
            } while (System.nanoTime() - start < TURN.toNanos());
            nanos += System.nanoTime() - start;
        }

        double meanMicros() {
            return nanos / 1e3 / steps;
        }
    }
}
