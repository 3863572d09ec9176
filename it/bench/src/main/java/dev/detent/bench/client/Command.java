package dev.detent.bench.client;

import java.util.List;
import java.util.stream.IntStream;

/** Lines of text through a command of Detent's, with JMS at the other end. The figure is messages a second of the command's time. */
enum Command implements Workload {
    SEND,
    RECEIVE,
    BROWSE;

    @Override
    public void prepare(Round round, Shape shape) throws Exception {
        if (this == BROWSE) {
            pile(round, shape).fill(round);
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
                    pile(round, shape).drain(round, () -> {});
                }
                case RECEIVE -> {
                    pile(round, shape).fill(round);
                    check(launcher.run(List.of(), "receive", queue, "--count=" + count), shape);
                }
                case BROWSE -> check(launcher.run(List.of(), "browse", queue), shape);
            }
            return count;
        });
        return Measurement.rate(all.deliveries(), launcher.nanos());
    }

    private static Pile pile(Round round, Shape shape) {
        return new Pile(round.destination(), Form.TEXT, shape);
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
