package dev.detent.store.raft;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Secret;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * What a member must know. Unless it is set, it is a file that the operating-system user's engines share, so that a group
 * on one host needs no setting, and still shuts the host's other users out.
 */
final class GroupSecret {
    private static final int LEAST_CHARACTERS = 16;
    private static final String NONE = "security=off";

    private final Settings settings;
    private final Path usual;
    private boolean isOwnerChecked;

    GroupSecret(Settings settings) {
        this(settings, usualFile());
    }

    GroupSecret(Settings settings, Path usual) {
        this.settings = settings;
        this.usual = usual;
    }

    /** It is read at each use, so a new one needs no restart. */
    synchronized String read() throws IOException {
        if (settings.isSet(Registry.RAFT_SECRET)) {
            String secret = settings.get(Registry.RAFT_SECRET).reveal();
            if (secret.length() < LEAST_CHARACTERS) {
                throw new IllegalArgumentException("store.raft.secret must have at least " + LEAST_CHARACTERS
                        + " characters. `openssl rand -hex 32` makes one.");
            }
            return secret;
        }
        if (settings.get(Registry.SECURITY).equals("off")) {
            return NONE;
        }
        if (!isOwnerChecked || !Files.exists(usual)) {
            provide();
            isOwnerChecked = true;
        }
        return new Secret.InFile(usual).reveal();
    }

    /** A link appears whole or not at all, so members that start together all get the first one's. */
    private void provide() throws IOException {
        Path draft = Files.createTempFile(usual.getParent(), ".detent", null); // Readable by its owner alone.
        try {
            byte[] random = new byte[32];
            new SecureRandom().nextBytes(random);
            Files.createLink(usual, Files.writeString(draft, HexFormat.of().formatHex(random)));
        } catch (FileAlreadyExistsException e) {
            if (!Files.getOwner(usual, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(draft))) {
                throw new IOException(usual + " belongs to another user. Remove it, or set store.raft.secret", e);
            }
        } finally {
            Files.delete(draft);
        }
    }

    private static Path usualFile() {
        Path home = Path.of(System.getProperty("user.home"));
        return Files.isWritable(home)
                ? home.resolve(".detent-raft-secret")
                : Path.of(
                        System.getProperty("java.io.tmpdir"),
                        ".detent-raft-secret-" + System.getProperty("user.name").replaceAll("\\W", "_"));
    }
}
