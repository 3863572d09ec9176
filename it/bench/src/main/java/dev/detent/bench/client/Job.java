package dev.detent.bench.client;

import dev.detent.bench.client.round.Shape;
import dev.detent.bench.client.round.Workload;
import java.io.Serializable;

/** A workload with a name and its usual parameters. Jobs are constants of enums, so they cross to a client by name. */
public interface Job extends Serializable {
    Workload workload();

    Shape shape();
}
