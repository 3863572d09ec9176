package dev.detent.store.shared;

import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;

/** A kind of shared store, found by {@link java.util.ServiceLoader}. */
public interface SharedStores {
    /** The value of the setting {@code store} that asks for it. */
    String kind();

    /**
     * Joins the store that the settings name, without waiting for it or for other members.
     *
     * @param folder this member's own data folder
     * @param address as in {@link Member}
     * @throws IllegalArgumentException if a setting is wrong or missing
     */
    SharedStore join(Settings settings, Path folder, String address) throws IOException;

    /**
     * Claims the place that the settings name for a restore.
     *
     * @throws IOException if it already holds a store
     */
    NewStore create(Settings settings, Path folder) throws IOException;
}
