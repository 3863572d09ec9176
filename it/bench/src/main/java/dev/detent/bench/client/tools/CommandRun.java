package dev.detent.bench.client.tools;

import dev.detent.bench.client.flow.MessageForm;
import dev.detent.bench.client.message.Bodies;
import dev.detent.bench.client.message.Texts;
import dev.detent.bench.client.round.Measurement;
import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.round.Shape;
import dev.detent.bench.client.round.Workload;
import dev.detent.bench.client.workload.Backlog;
import java.util.List;
import java.util.stream.IntStream;

/** Lines of text through a command of Detent's, with JMS at the other end. The figure is messages a second of the command's time. */
public enum CommandRun implements Workload {
    SEND,
    RECEIVE,
    BROWSE;

    @Override
    public void prepare(Round round, Shape shape) throws Exception {
        if (this == BROWSE) {
            backlog(round, shape).fill(round);
        }
    }

    @Override
    public Measurement run(Round round, Shape shape) throws Exception {
        Launcher launcher = new Launcher();
        int count = shape.get(Parameter.DEPTH);
        String queue = "--queue=" + round.destination();
        Measurement all = round.repeat(() -> {
            switch (this) {
                case SEND -> {
                    launcher.run(lines(shape), "send", queue);
                    backlog(round, shape).drain(round, () -> {});
                }
                case RECEIVE -> {
                    backlog(round, shape).fill(round);
                    check(launcher.run(List.of(), "receive", queue, "--count=" + count), shape);
                }
                case BROWSE -> check(launcher.run(List.of(), "browse", queue), shape);
            }
            return count;
        });
        return Measurement.rate(all.deliveries(), launcher.nanos());
    }

    private static Backlog backlog(Round round, Shape shape) {
        return new Backlog(round.destination(), MessageForm.TEXT, shape);
    }

    private static List<String> lines(Shape shape) {
        Bodies bodies = new Bodies(shape.get(Parameter.SIZE));
        Texts texts = new Texts(shape.get(Parameter.SIZE));
        return IntStream.range(0, shape.get(Parameter.DEPTH))
                .mapToObj(sequence -> texts.text(bodies.stamped(0, sequence)))
                .toList();
    }

    private static void check(List<String> printed, Shape shape) {
        if (!printed.equals(lines(shape))) {
            throw new IllegalStateException("the " + printed.size() + " lines printed are not the messages sent");
        }
    }
}
