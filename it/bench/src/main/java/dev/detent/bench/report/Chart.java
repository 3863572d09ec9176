package dev.detent.bench.report;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** The ratios to the better peer, as bars on a logarithmic scale. It has no background, and only colours of middling brightness. */
public final class Chart {
    private static final String INK = "#767d86";
    private static final String AHEAD = "#3b82d6";
    private static final String BEHIND = "#d9622b";
    private static final int LETTER = 7;
    private static final int PLOT = 480;
    private static final int FIGURES = 90;
    private static final int TOP = 64;
    private static final int ROW = 22;
    private static final List<Double> TICKS =
            List.of(0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0);

    private final StringBuilder svg = new StringBuilder();
    private final List<Result> rows;
    private final int left;
    private final int width;
    private final double least;
    private final double most;

    private Chart(List<Result> rows) {
        this.rows = rows;
        left = 32 + LETTER * rows.stream().mapToInt(row -> row.name().length()).reduce(0, Math::max);
        width = left + PLOT + FIGURES;
        least = rows.stream().mapToDouble(Chart::ratio).reduce(1, Math::min) / 1.1;
        most = rows.stream()
                        .flatMapToDouble(row -> DoubleStream.of(ratio(row), row.target()))
                        .reduce(2, Math::max)
                * 1.1;
    }

    /** Leaves out the rows that have no ratio. */
    public static String toSvg(Collection<Result> results) {
        return new Chart(results.stream().filter(row -> row.ratio().isPresent()).toList()).draw();
    }

    private String draw() {
        int bottom = TOP + ROW * rows.size();
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%1$d' height='%2$d' viewBox='0 0 %1$d %2$d' role='img'"
                        + " font-family='system-ui, Helvetica, Arial, sans-serif' font-size='13' fill='%3$s'>",
                width, bottom + 30, INK);
        add("<title>How many times better Detent is than the better peer, in each scenario</title>");
        add("<text x='%d' y='22' font-size='15' font-weight='600'>Times better than the better peer</text>", left);
        add("<text x='%d' y='44'>Logarithmic scale. A diamond marks a target.</text>", left);
        for (double tick : TICKS) {
            if (tick >= least && tick <= most) {
                add(
                        "<path d='M%.1f %dV%d' stroke='%s' stroke-opacity='%s'/>",
                        x(tick), TOP - 4, bottom + 4, INK, tick == 1 ? "1" : "0.25");
                add(
                        "<text x='%.1f' y='%d' text-anchor='middle'>%sx</text>",
                        x(tick), bottom + 20, Double.toString(tick).replaceAll("\\.0$", ""));
            }
        }
        for (int i = 0; i < rows.size(); i++) {
            bar(rows.get(i), TOP + ROW * i + ROW / 2);
        }
        return svg.append("</svg>\n").toString();
    }

    private void bar(Result row, int middle) {
        double ratio = ratio(row);
        String name = row.name().replace("&", "&amp;").replace("<", "&lt;");
        add("<text x='%d' y='%d' text-anchor='end'>%s</text>", left - 12, middle + 4, name);
        add(
                "<path d='M%.1f %dH%.1f' stroke='%s' stroke-width='14'/>",
                x(1), middle, x(ratio), ratio >= 1 ? AHEAD : BEHIND);
        if (row.target() > 0) {
            add("<path d='M%.1f %dl5 5-5 5-5-5z' stroke='#fff' fill='#30363d'/>", x(row.target()), middle - 5);
        }
        add(
                "<text x='%d' y='%d' text-anchor='end' font-weight='600'>%s</text>",
                width - 16, middle + 4, Report.times(row.ratio()));
    }

    private double x(double ratio) {
        return left + PLOT * Math.log(ratio / least) / Math.log(most / least);
    }

    private static double ratio(Result row) {
        return row.ratio().orElseThrow();
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
    private void add(String pattern, Object... values) {
        svg.append(String.format(Locale.ROOT, pattern, values)).append('\n');
    }
}
