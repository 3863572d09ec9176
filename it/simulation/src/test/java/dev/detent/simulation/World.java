package dev.detent.simulation;

import dev.detent.runtime.Census;
import java.util.List;

/** One run of the simulation: traffic under faults, then healing, then the reckoning. Its seed decides all of it. */
public interface World {
    /** Returns what happened on each machine, or throws if an {@link Invariant} is broken. */
    List<Census> run() throws Exception;
}
