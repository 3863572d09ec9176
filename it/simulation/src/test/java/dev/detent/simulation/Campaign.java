package dev.detent.simulation;

import dev.detent.simulation.client.ClientWorld;
import dev.detent.simulation.link.LinkWorld;
import dev.detent.simulation.protocol.ProtocolWorld;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.LongStream;

/** Runs a range of seeds on all cores, and carries on past those that fail. */
final class Campaign {
    private static final int PATIENCE_MINUTES = 2;
    private static final int SEEDS_PER_REPORT = 5000;

    final List<Long> failed = new ArrayList<>();

    private final Map<Enum<?>, Integer> seedsWith = new HashMap<>();

    static World worldOf(long seed) throws IOException, ReflectiveOperationException {
        return switch (Math.floorMod(seed, 3)) {
            case 0 -> new ProtocolWorld(seed);
            case 1 -> new ClientWorld(seed);
            default -> new LinkWorld(seed);
        };
    }

    void run(long first, long last) throws InterruptedException {
        ExecutorService cores =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        try {
            Queue<Future<Set<Enum<?>>>> runs = new ArrayDeque<>();
            LongStream.rangeClosed(first, last).forEach(seed -> runs.add(cores.submit(() -> eventsOf(seed))));
            for (long seed = first; seed <= last; seed++) {
                await(seed, runs.remove());
                long done = seed - first + 1;
                if (seed == last || done % SEEDS_PER_REPORT == 0) {
                    System.out.println("Ran " + done + " seeds, of which " + failed.size() + " failed");
                }
            }
        } finally {
            cores.shutdownNow();
        }
    }

    int seedsWith(Enum<?> event) {
        return seedsWith.getOrDefault(event, 0);
    }

    private static Set<Enum<?>> eventsOf(long seed) throws Exception {
        Set<Enum<?>> events = new HashSet<>();
        worldOf(seed).run().forEach(census -> events.addAll(census.counts().keySet()));
        return events;
    }

    private void await(long seed, Future<Set<Enum<?>>> run) throws InterruptedException {
        try {
            run.get(PATIENCE_MINUTES, TimeUnit.MINUTES).forEach(event -> seedsWith.merge(event, 1, Integer::sum));
        } catch (ExecutionException e) {
            report(seed, e.getCause());
        } catch (TimeoutException e) {
            report(seed, e);
        }
    }

    private void report(long seed, Throwable failure) {
        System.out.println("Seed " + seed + " fails. Repeat it with `it/simulation/run " + seed + "`. " + failure);
        if (failed.isEmpty()) {
            failure.printStackTrace(System.out);
        }
        failed.add(seed);
    }
}
