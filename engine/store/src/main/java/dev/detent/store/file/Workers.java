package dev.detent.store.file;

import java.util.concurrent.Executor;

/**
 * Where a {@link FileLog} runs. Each executor runs its tasks one at a time, in order, and never inside the call that
 * submits them. The caller shuts them down after closing the log.
 *
 * @param owner hears events and read results
 * @param writer writes and syncs batches
 * @param reader reads extents
 * @param background writes checkpoints, and prepares and recycles segments
 */
public record Workers(Executor owner, Executor writer, Executor reader, Executor background) {}
