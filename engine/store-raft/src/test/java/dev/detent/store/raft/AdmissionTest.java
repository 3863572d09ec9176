package dev.detent.store.raft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.detent.authority.Authority;
import dev.detent.authority.Credential;
import dev.detent.store.Rig;
import dev.detent.store.raft.config.GroupSecret;
import dev.detent.store.raft.config.Peer;
import dev.detent.store.raft.net.Call;
import dev.detent.store.raft.net.Connections;
import dev.detent.store.raft.net.Credentials;
import dev.detent.store.raft.net.Listener;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whom the members' port admits. */
class AdmissionTest extends GroupFixture {
    private static final Authority AUTHORITY = Authority.create("CN=Test authority");
    private static final Settings OTHER_SECRET = setting("store.raft.secret", "the secret of another group");

    @TempDir
    Path folder;

    @Test
    void aGroupWorksOverTlsAndACertificateAloneAdmitsNobody() throws IOException {
        Settings member = tls(AUTHORITY.server("CN=member", List.of("127.0.0.1")));
        cluster.protectWith(member);
        Running owner = startAll(THREE);
        owner.confirm(100);
        owner.confirm(600_000);
        Running successor = others(owner).get(0);
        owner.handOverTo(successor);
        successor.assertReadsAllThatWasConfirmed();

        assertThat(greet("m0", "127.0.0.1", member.over(Cluster.SECRET))
                        .identity()
                        .id())
                .isEqualTo("m0");
        assertRefused(tls(AUTHORITY.client("CN=orders")).over(OTHER_SECRET), "the same store.raft.secret");
        assertRefused(member.over(OTHER_SECRET), "the same store.raft.secret");
        assertThatIOException()
                .isThrownBy(() -> greet(
                        "m0",
                        "127.0.0.1",
                        tls(Authority.create("CN=Other").client("CN=member")).over(Cluster.SECRET)));
        assertRefused(Cluster.SECRET, "only one of the two ends has tls.certificate");
        assertThatIOException()
                .isThrownBy(() -> greet("m0", "localhost", member.over(Cluster.SECRET)))
                .withMessageContaining("not valid for the host localhost");
    }

    @Test
    void withoutTlsACallerStillNeedsTheSecret() throws IOException {
        start(0, THREE);

        assertRefused(OTHER_SECRET, "the same store.raft.secret");
        assertRefused(setting("security", "off"), "the same store.raft.secret");
        assertThatIOException()
                .isThrownBy(() -> greet("m1", "127.0.0.1", Cluster.SECRET))
                .withMessageContaining("has the ID m0");
    }

    @Test
    void idleStrangersMakeWayForAMember() throws IOException {
        start(0, THREE);
        List<Socket> strangers = new ArrayList<>();
        try {
            while (strangers.size() < Listener.MAX_UNPROVEN) {
                strangers.add(new Socket(InetAddress.getLoopbackAddress(), cluster.port(0)));
            }

            assertThat(greet("m0", "127.0.0.1", Cluster.SECRET).identity().id()).isEqualTo("m0");
            strangers.get(0).setSoTimeout(30_000);
            assertThat(strangers.get(0).getInputStream().read()).isNegative();
        } finally {
            for (Socket stranger : strangers) {
                stranger.close();
            }
        }
    }

    @Test
    void membersOfOneUserShareASecretThatOnlyItCanRead() throws IOException {
        Path file = folder.resolve("secret");

        String first = new GroupSecret(Settings.DEFAULTS, file).read();

        assertThat(new GroupSecret(Settings.DEFAULTS, file).read())
                .isEqualTo(first)
                .hasSize(64);
        assertThat(new GroupSecret(Settings.DEFAULTS, folder.resolve("other")).read())
                .isNotEqualTo(first);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new GroupSecret(setting("store.raft.secret", "short"), file).read())
                .withMessageContaining("at least 16");
    }

    @Test
    void aHomeFolderThatCannotKeepTheSecretIsRefused() throws IOException {
        Path shown = Files.writeString(folder.resolve("shown"), "a secret that others can read");
        Files.setPosixFilePermissions(shown, PosixFilePermissions.fromString("rw-r--r--"));

        for (Path file : List.of(shown, folder.resolve("no home/secret"))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> new GroupSecret(Settings.DEFAULTS, file).read())
                    .withMessageContainingAll("store.raft.secret is not set", file.toString());
        }
    }

    private void assertRefused(Settings caller, String reason) {
        assertThatIOException()
                .isThrownBy(() -> greet("m0", "127.0.0.1", caller))
                .withMessageContaining(reason);
    }

    private MemberStatus greet(String id, String host, Settings caller) throws IOException {
        try (Connections lines = new Connections(Rig.PATIENCE, new Credentials(caller))) {
            return MemberStatus.decode(lines.call(new Peer(id, host + ":" + cluster.port(0)), Call.GREET, new byte[0]));
        }
    }

    private Settings tls(Credential own) throws IOException {
        return Settings.of(
                Map.of(
                        "store.create", "true",
                        "tls.certificate",
                                own.writeBoth(Files.createTempFile(folder, "own", ".pem"))
                                        .toString(),
                        "tls.trust",
                                AUTHORITY
                                        .own()
                                        .writeCertificate(Files.createTempFile(folder, "ca", ".pem"))
                                        .toString()),
                "the test");
    }

    private static Settings setting(String name, String value) {
        return Settings.of(Map.of(name, value), "the test");
    }
}
