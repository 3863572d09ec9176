package dev.detent.fuzz;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Some of Detent's code, and what must hold for it on any input. No input leaves anything behind for the next. */
abstract class Target {
    /** A field, because a logger that nobody holds forgets its level. */
    private static final Logger LOG = Logger.getLogger("dev.detent");

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    Target() {
        LOG.setLevel(Level.OFF);
    }

    /** Inputs to start from, most of them valid. */
    abstract List<byte[]> seeds() throws Exception;

    /** Pieces that are worth inserting into an input. */
    List<byte[]> dictionary() throws Exception {
        return List.of();
    }

    /** Returns whether the product accepted the input. Whatever it throws is a finding. */
    abstract boolean take(byte[] input) throws Exception;

    /** The most that an input may make the product and the checks allocate, garbage included. */
    long allowance(int inputBytes) {
        return (1 << 20) + 2000L * inputBytes;
    }

    final boolean check(byte[] input) throws Exception {
        long allocated = 0;
        for (int attempt = 0; attempt < 5; attempt++) { // The first few may load and generate classes.
            long before = THREADS.getCurrentThreadAllocatedBytes();
            boolean accepted = take(input);
            allocated = THREADS.getCurrentThreadAllocatedBytes() - before;
            if (allocated <= allowance(input.length)) {
                return accepted;
            }
        }
        throw new AssertionError("An input of " + input.length + " bytes had " + allocated + " allocated");
    }

    static void require(boolean holds, String rule, Object evidence) {
        if (!holds) {
            throw new AssertionError(rule + ": " + evidence);
        }
    }

    /** For an error of the documented type. It returns false, which stands for an input that was refused. */
    static boolean explained(Exception error) {
        String message = error.getMessage();
        if (message == null || message.isBlank()) {
            throw new AssertionError("An error does not say why", error);
        }
        return false;
    }
}
