package dev.detent.server.api;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.runtime.login.GroupName;
import dev.detent.runtime.login.NoVerdictException;
import dev.detent.runtime.login.Realm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.security.auth.Subject;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.CallbackHandler;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.FailedLoginException;
import javax.security.auth.login.LoginException;
import javax.security.auth.spi.LoginModule;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Users from a directory, which can change, fail and hang. */
class DirectoryApiTest {
    private static final String PASSWORD = "a test's pässword";
    private static final Map<String, String> GROUP_BY_USER = new ConcurrentHashMap<>();
    private static final List<String> ASKED = new CopyOnWriteArrayList<>();

    private static volatile CompletableFuture<Boolean> isUp = CompletableFuture.completedFuture(true);
    private static Site site;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        Path jaas =
                Files.writeString(folder.resolve("jaas.conf"), "bank { " + Directory.class.getName() + " required; };");
        site = new Site(
                folder.resolve("data"),
                Map.of(
                        "jaas.file", jaas.toString(),
                        "jaas.entry", "bank",
                        "jaas.remember", "0",
                        "jaas.timeout", "10m",
                        "store.create", "true"));
        site.command("SET", "AUTHREC", "", Map.of("OBJTYPE", "QMGR", "GROUP", "ops", "AUTHADD", "ADMIN"))
                .ok();
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    @AfterEach
    void mendTheDirectory() {
        isUp.complete(true);
        isUp = CompletableFuture.completedFuture(true);
    }

    @Test
    void loginsThatHangKeepOutNeitherTheTokenNorASession() throws IOException {
        String session = signIn("ann");
        isUp = new CompletableFuture<>();
        List<Socket> strangers = new ArrayList<>();
        try {
            for (int i = 0; i < 300; i++) {
                strangers.add(beginRequest(Site.basic("stranger" + i, "any")));
            }
            patiently().until(() -> ASKED.size() > Realm.THREADS);
            site.advance(Duration.ofMinutes(2));

            try (Socket operator = beginRequest(site.token())) {
                operator.setSoTimeout(50_000);
                assertThat(operator.getInputStream().readNBytes(12))
                        .asString(US_ASCII)
                        .isEqualTo("HTTP/1.1 200");
            }
            // A connection that was kept open may have given way, which the client notices too late.
            patiently().ignoreExceptions().until(() -> statusOf(session) == 200);
        } finally {
            for (Socket stranger : strangers) {
                stranger.close();
            }
        }
    }

    @Test
    void aSessionEndsWithItsUserWhosePasswordIsTriedOnlyOnceMore() {
        String session = signIn("bob");
        GROUP_BY_USER.remove("bob");
        assertThat(statusOf(session)).isEqualTo(200);
        site.advance(Duration.ofMinutes(1));

        patiently().until(() -> statusOf(session) == 401);
        GROUP_BY_USER.put("bob", "ops");
        assertThat(statusOf(session)).isEqualTo(401);
        assertThat(ASKED).filteredOn("bob"::equals).hasSize(2);
    }

    @Test
    void aSessionThatWasIdleLosesAGroupBeforeItsNextRequest() {
        String session = signIn("cat");
        GROUP_BY_USER.put("cat", "canteen");
        site.advance(Duration.ofMinutes(5));

        assertThat(statusOf(session)).isEqualTo(403);
    }

    @Test
    void aSessionOutlastsAShortOutageAndWaitsOutALongOne() {
        String session = signIn("dan");
        String leaving = signIn("dan");
        isUp = CompletableFuture.completedFuture(false);
        site.advance(Duration.ofMinutes(4));
        assertThat(statusOf(session)).isEqualTo(200);
        site.advance(Duration.ofMinutes(1));
        assertThat(statusOf(session)).isEqualTo(429);
        site.send(leaving, "DELETE", "session", null).ok();

        isUp = CompletableFuture.completedFuture(true);
        assertThat(statusOf(session)).isEqualTo(200);
        assertThat(statusOf(leaving)).isEqualTo(401);
    }

    private static Socket beginRequest(String authorization) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), site.port);
        socket.getOutputStream()
                .write(("GET /api/v1/engine HTTP/1.1\r\nAuthorization: " + authorization + "\r\n\r\n")
                        .getBytes(US_ASCII));
        return socket;
    }

    private static String signIn(String user) {
        GROUP_BY_USER.put(user, "ops");
        ASKED.clear();
        return "Bearer "
                + site.send(null, "POST", "session", Map.of("user", user, "password", PASSWORD))
                        .ok()
                        .text("session");
    }

    private static int statusOf(String authorization) {
        return site.send(authorization, "GET", "settings?name=name", null)
                .response()
                .statusCode();
    }

    private static ConditionFactory patiently() {
        return await().pollInterval(Duration.ofMillis(20)).atMost(Duration.ofSeconds(50));
    }

    public static final class Directory implements LoginModule {
        private Subject subject;
        private CallbackHandler handler;

        @Override
        public void initialize(Subject subject, CallbackHandler handler, Map<String, ?> state, Map<String, ?> options) {
            this.subject = subject;
            this.handler = handler;
        }

        @Override
        public boolean login() throws LoginException {
            NameCallback name = new NameCallback("User");
            PasswordCallback password = new PasswordCallback("Password", false);
            try {
                handler.handle(new Callback[] {name, password});
            } catch (IOException | UnsupportedCallbackException e) {
                throw new AssertionError(e);
            }
            ASKED.add(name.getName());
            if (!isUp.join() || name.getName().startsWith("stranger")) {
                throw new NoVerdictException("The directory is away");
            }
            String group = GROUP_BY_USER.get(name.getName());
            if (group == null || !PASSWORD.equals(new String(password.getPassword()))) {
                throw new FailedLoginException("Wrong");
            }
            return subject.getPrincipals().add(new GroupName(group));
        }

        @Override
        public boolean commit() {
            return true;
        }

        @Override
        public boolean abort() {
            return true;
        }

        @Override
        public boolean logout() {
            return true;
        }
    }
}
