package dev.detent.bench.client;

/** A {@link Pile}, again and again. The figure is messages a second. */
record FillAndDrain() implements Workload {
    @Override
    public Measurement run(Round round, Shape shape) throws Exception {
        Pile pile = new Pile(round.destination(), Form.BYTES, shape);
        Measurement measurement = round.repeat(() -> {
            pile.fill(round);
            pile.drain(round, () -> {});
            return shape.get(Parameter.DEPTH);
        });
        pile.requireNothingLeft(round);
        return measurement;
    }
}
