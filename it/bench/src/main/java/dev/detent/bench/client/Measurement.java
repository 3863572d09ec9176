package dev.detent.bench.client;

/** One round's figure, and the messages that were delivered for it. */
public record Measurement(double figure, long deliveries) {
    public static Measurement parse(String line) {
        int space = line.indexOf(' ');
        return new Measurement(Double.parseDouble(line.substring(0, space)), Long.parseLong(line.substring(space + 1)));
    }

    String toLine() {
        return figure + " " + deliveries;
    }
}
