package dev.detent.bench;

import dev.detent.admin.Progress;
import dev.detent.bench.client.Layout;
import dev.detent.bench.client.round.Unit;
import dev.detent.bench.process.Child;
import dev.detent.bench.process.Sandbox;
import dev.detent.bench.report.Result;
import dev.detent.bench.report.Sample;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.springframework.util.FileSystemUtils;

/** What a new broker costs before it has any work: the time to start, and memory. Its JVM chooses its own heap. */
record Footprint(Setup setup, int starts) {
    static final String NAME = "footprint";

    private static final Duration IDLE = Duration.ofSeconds(5);
    private static final double MEBIBYTE = 1 << 20;

    List<Result> run(String place, Progress progress) throws IOException, InterruptedException, TimeoutException {
        RowScores startUp = new RowScores();
        RowScores resident = new RowScores();
        RowScores heap = new RowScores();
        progress.stage(place, (long) starts * setup.providers().size(), "starts");
        for (Provider provider : setup.providers()) {
            try (Sandbox sandbox = new Sandbox(setup.stores())) {
                Contender contender = new Contender(provider, Layout.SINGLE, setup.brokerFlags(), setup, sandbox);
                // The client's own start is not the broker's.
                contender.probe(1);
                Broker broker = contender.servers.brokers().get(0);
                for (int start = 0; start < starts; start++) {
                    broker.kill();
                    FileSystemUtils.deleteRecursively(broker.data);
                    long begun = System.nanoTime();
                    broker.start();
                    contender.probe(1);
                    startUp.add(provider, new Sample((System.nanoTime() - begun) / 1e6, null));
                    Thread.sleep(IDLE.toMillis());
                    Child jvm = broker.jvm();
                    resident.add(provider, new Sample(jvm.residentBytes() / MEBIBYTE, null));
                    heap.add(provider, new Sample(jvm.liveHeapBytes() / MEBIBYTE, null));
                    progress.advance(1);
                }
            }
        }
        return List.of(
                result("start-up", Unit.MILLISECONDS, startUp),
                result("idle-resident", Unit.MEBIBYTES, resident),
                result("idle-heap", Unit.MEBIBYTES, heap));
    }

    private Result result(String name, Unit unit, RowScores scores) {
        String method = "Median of " + starts + " starts." + Plan.warning(starts >= Plan.FULL.rounds());
        return new Result(name + setup.conditions(), unit, 0, method, scores.byProvider(), null);
    }
}
