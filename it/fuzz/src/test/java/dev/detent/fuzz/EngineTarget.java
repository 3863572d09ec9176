package dev.detent.fuzz;

/** A target that starts engines, each with its simulated disk. */
abstract class EngineTarget extends Target {
    @Override
    long allowance(int inputBytes) {
        return (64 << 20) + 200_000L * inputBytes;
    }
}
