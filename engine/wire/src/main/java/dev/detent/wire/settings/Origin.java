package dev.detent.wire.settings;

/**
 * Where a value came from.
 *
 * @param place a file's path, or words such as "the command line"; empty for a default
 * @param key the name or alias under which it was written there; empty for a default
 */
public record Origin(Layer layer, String place, String key) {
    static final Origin DEFAULT = new Origin(Layer.DEFAULT, "", "");

    /** The strongest comes first. */
    public enum Layer {
        ADMIN,
        FILE,
        SYSTEM,
        DEFAULT
    }

    @Override
    public String toString() {
        return layer == Layer.DEFAULT ? "default" : key + " in " + place;
    }
}
