package dev.detent.bench.scale;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/** A row of a trial's results. The last two are empty for a figure that has no target. */
public record Finding(String what, String figure, String target, String met) {
    static Finding of(String what, String pattern, double figure) {
        return new Finding(what, String.format(Locale.ROOT, pattern, figure), "", "");
    }

    /** Rounded up, so that a near miss never reads as the target. */
    static Finding atMost(String what, double figure, double target, String unit) {
        return new Finding(
                what,
                rounded(figure, RoundingMode.UP) + unit,
                "at most " + plain(target) + unit,
                yes(figure <= target));
    }

    static Finding atLeast(String what, double figure, double target, String unit) {
        return new Finding(
                what,
                rounded(figure, RoundingMode.DOWN) + unit,
                "at least " + plain(target) + unit,
                yes(figure >= target));
    }

    private static String rounded(double figure, RoundingMode mode) {
        return BigDecimal.valueOf(figure).setScale(figure < 100 ? 2 : 0, mode).toPlainString();
    }

    private static String plain(double target) {
        return BigDecimal.valueOf(target).stripTrailingZeros().toPlainString();
    }

    private static String yes(boolean met) {
        return met ? "yes" : "no";
    }
}
