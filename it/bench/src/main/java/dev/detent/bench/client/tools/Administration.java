package dev.detent.bench.client.tools;

import dev.detent.bench.client.round.Measurement;
import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.round.Shape;
import dev.detent.bench.client.round.Workload;
import dev.detent.jms.AdminClient;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Defines queues, lists them and deletes them, through one of Detent's interfaces. The figure is commands a second. */
public enum Administration implements Workload {
    CLIENT {
        @Override
        long cycle(List<String> queues) throws Exception {
            EngineFolder engine = EngineFolder.read();
            try (AdminClient admin = new AdminClient(engine.url(), engine.token())) {
                for (String queue : queues) {
                    admin.execute(new AdminCommand(Verb.DEFINE, Subject.QUEUE, queue, Map.of()));
                }
                int listed = admin.execute(AdminCommand.display(Subject.QUEUE_STATUS, PREFIX + "*"))
                        .size();
                for (String queue : queues) {
                    admin.execute(new AdminCommand(Verb.DELETE, Subject.QUEUE, queue, Map.of()));
                }
                return listed;
            }
        }
    },
    HTTP {
        @Override
        long cycle(List<String> queues) {
            HttpApi api = new HttpApi();
            queues.forEach(queue -> api.post("commands", Map.of("verb", "DEFINE", "subject", "QUEUE", "name", queue)));
            long listed = 0;
            for (int offset = 0; offset < queues.size(); offset += 1000) {
                listed += api.get("queues?limit=1000&offset=" + offset + "&name=" + PREFIX + "*")
                        .path("rows")
                        .size();
            }
            queues.forEach(queue -> api.post("commands", Map.of("verb", "DELETE", "subject", "QUEUE", "name", queue)));
            return listed;
        }
    },
    MQSC {
        @Override
        long cycle(List<String> queues) throws Exception {
            List<String> script = new ArrayList<>();
            queues.forEach(queue -> script.add("DEFINE QLOCAL(" + queue + ")"));
            script.add("DISPLAY QSTATUS(" + PREFIX + "*)");
            queues.forEach(queue -> script.add("DELETE QLOCAL(" + queue + ")"));
            return new Launcher()
                    .run(script, "mqsc").stream()
                            .filter(line -> line.contains(" QUEUE(" + PREFIX))
                            .count();
        }
    };

    private static final String PREFIX = "SURVEY.Q";

    /** Returns the number of queues that were listed. */
    abstract long cycle(List<String> queues) throws Exception;

    @Override
    public Measurement run(Round round, Shape shape) throws Exception {
        List<String> queues = IntStream.range(0, shape.get(Parameter.DEPTH))
                .mapToObj(number -> PREFIX + number)
                .toList();
        return round.repeat(() -> {
            long listed = cycle(queues);
            if (listed != queues.size()) {
                throw new IllegalStateException(listed + " of " + queues.size() + " queues were listed");
            }
            return 2 * queues.size() + 1;
        });
    }
}
