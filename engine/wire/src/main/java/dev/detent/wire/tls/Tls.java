package dev.detent.wire.tls;

import dev.detent.wire.Logbook;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The keys and trust that the settings name, kept in step with their files. Any thread may use it. */
public final class Tls {
    private static final Logbook LOG = Logbook.of(Tls.class);

    /** Contents are compared, since a swap of symbolic links or a copy need not change a file's time. */
    private record Files(KeyFile certificate, KeyFile key, KeyFile trust) {}

    private final Settings settings;
    private volatile @Nullable Keys keys;
    private @Nullable Files seen;
    private @Nullable String complaint;

    /** It reads nothing yet. */
    public Tls(Settings settings) {
        this.settings = settings;
    }

    /** Whether the settings make an engine's ports speak TLS. */
    public static boolean isOn(Settings settings) {
        return !settings.get(Registry.TLS_CERTIFICATE).isEmpty();
    }

    /** The last that were good. It never waits. */
    public Optional<Keys> loaded() {
        return Optional.ofNullable(keys);
    }

    /**
     * Reads the files, and returns the same keys as before unless they have changed. Bad files are logged, and leave the
     * last good keys in use.
     *
     * @throws IllegalArgumentException if there are none
     */
    public synchronized Keys refresh() {
        try {
            Files files = new Files(
                    KeyFile.read(settings, Registry.TLS_CERTIFICATE, Registry.TLS_PASSWORD),
                    KeyFile.read(settings, Registry.TLS_KEY, Registry.TLS_PASSWORD),
                    KeyFile.read(settings, Registry.TLS_TRUST, Registry.TLS_TRUST_PASSWORD));
            if (keys == null || !files.equals(seen)) {
                seen = files;
                take(load(files));
            }
            complaint = null;
        } catch (IllegalArgumentException e) {
            if (keys == null) {
                throw e;
            }
            if (!Objects.equals(e.getMessage(), complaint)) {
                complaint = e.getMessage();
                LOG.write("DET4002W", "The files of TLS have changed, but the old ones stay in use. " + complaint);
            }
        }
        return Objects.requireNonNull(keys);
    }

    private Keys load(Files files) {
        if (files.key.isNamed() && !files.certificate.isNamed()) {
            throw new IllegalArgumentException("tls.key is set, so tls.certificate must be too");
        }
        return new Keys(
                files.certificate.isNamed() ? files.certificate.identity(files.key) : null,
                files.trust.isNamed() ? files.trust.authorities() : List.of(),
                settings.get(Registry.TLS_PINNED));
    }

    private void take(Keys fresh) {
        boolean isReload = keys != null;
        keys = fresh;
        if (isReload) {
            LOG.write(
                    "DET4001I",
                    "Reloaded the files of TLS"
                            + fresh.expiry()
                                    .map(end -> ". The certificate ends at " + end)
                                    .orElse(""));
        }
    }
}
