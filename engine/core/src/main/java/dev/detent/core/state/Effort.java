package dev.detent.core.state;

/** What finding messages for consumers and browsers has cost, since the engine started. */
public final class Effort {
    private long examined;
    private long skipped;
    private long woken;

    /** Counts a message that was looked at on a get's behalf. */
    public void examine(boolean matched) {
        examined++;
        skipped += matched ? 0 : 1;
    }

    /** Counts an arrival that made waiting consumers look. Those with one selector look as one. */
    public void wake() {
        woken++;
    }

    public long examined() {
        return examined;
    }

    public long skipped() {
        return skipped;
    }

    public long woken() {
        return woken;
    }
}
