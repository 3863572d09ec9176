package dev.detent.runtime.backup;

import dev.detent.store.file.Image;
import java.util.function.Consumer;

/** Passes on what an examination finds, a line at a time, and keeps count. */
final class Report implements Image.Findings {
    private final Consumer<String> lines;
    private long damagedPlaces;
    private long lostMessages;
    private boolean unsure;

    Report(Consumer<String> lines) {
        this.lines = lines;
    }

    @Override
    public void damage(String finding) {
        damagedPlaces++;
        say("Damage", finding);
    }

    @Override
    public void note(String remark) {
        say("Note", remark);
    }

    /** Messages that are known to be lost. */
    void lost(long count, String which) {
        lostMessages += count;
        say("Lost", which);
    }

    /** What lost records leave in doubt. */
    void unsure(String what) {
        unsure = true;
        say("Unsure", what);
    }

    Verdict verdict() {
        return new Verdict(damagedPlaces, lostMessages, unsure);
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private void say(String kind, String sentence) {
        lines.accept(kind + ": " + sentence + ".");
    }
}
