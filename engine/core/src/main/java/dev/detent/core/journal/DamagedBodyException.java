package dev.detent.core.journal;

/** A body that was read back from the log fails its checksum. */
public final class DamagedBodyException extends IllegalStateException {
    public static final String ADVICE = "Run `detent verify` to see what is affected and to salvage the rest.";

    private static final long serialVersionUID = 1L;

    private final long position;

    DamagedBodyException(long position) {
        super("The message in segment " + (position >>> 32) + " at offset " + (int) position + " is damaged. "
                + ADVICE);
        this.position = position;
    }

    /** The same damage, with a sentence on what it affects. */
    public DamagedBodyException(DamagedBodyException damage, String affected) {
        super((damage.getMessage() + " " + affected).strip());
        this.position = damage.position;
    }

    public long position() {
        return position;
    }
}
