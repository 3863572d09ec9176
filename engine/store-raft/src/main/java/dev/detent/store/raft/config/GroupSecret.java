package dev.detent.store.raft.config;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Secret;
import dev.detent.wire.settings.Securing;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;

/**
 * What a member must know. Unless it is set, it is a file that the operating-system user's engines share, so that a group
 * on one host needs no setting, and still shuts the host's other users out.
 */
public final class GroupSecret {
    private static final int LEAST_CHARACTERS = 16;
    private static final Set<PosixFilePermission> OWNERS = PosixFilePermissions.fromString("rwx------");
    private static final String NONE = "security=off";

    private final Settings settings;
    private final Path usual;

    public GroupSecret(Settings settings) {
        this(settings, Path.of(System.getProperty("user.home"), ".detent-raft-secret"));
    }

    public GroupSecret(Settings settings, Path usual) {
        this.settings = settings;
        this.usual = usual;
    }

    /** It is read at each use, so a new one needs no restart. */
    public String read() throws IOException {
        if (settings.isSet(Registry.RAFT_SECRET)) {
            String secret = settings.get(Registry.RAFT_SECRET).reveal();
            if (secret.length() < LEAST_CHARACTERS) {
                throw new IllegalArgumentException("store.raft.secret must have at least " + LEAST_CHARACTERS
                        + " characters. `openssl rand -hex 32` makes one.");
            }
            return secret;
        }
        if (Securing.isWaived(settings)) {
            return NONE;
        }
        try {
            if (!Files.exists(usual)) {
                provide();
            }
            checkPrivate();
            return new Secret.InFile(usual).reveal();
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "store.raft.secret is not set, and " + usual + " cannot take its place (" + e
                            + "). Give all members the same secret: `openssl rand -hex 32` makes one.",
                    e);
        }
    }

    /** A link appears whole or not at all, so members that start together all get the first one's. */
    private void provide() throws IOException {
        Path draft = Files.createTempFile(usual.getParent(), ".detent", null); // Readable by its owner alone.
        try {
            byte[] random = new byte[32];
            new SecureRandom().nextBytes(random);
            Files.createLink(usual, Files.writeString(draft, HexFormat.of().formatHex(random)));
        } catch (FileAlreadyExistsException anotherMemberWasFirst) {
            // Its secret is the group's.
        } finally {
            Files.delete(draft);
        }
    }

    /** Anyone who can read the file could change the whole store. */
    private void checkPrivate() throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(usual, PosixFileAttributeView.class);
        if (view != null && !OWNERS.containsAll(view.readAttributes().permissions())) {
            throw new IOException("other users have access to it");
        }
    }
}
