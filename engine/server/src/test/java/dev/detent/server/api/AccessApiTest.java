package dev.detent.server.api;

import static dev.detent.server.api.Site.basic;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Passwords;
import dev.detent.wire.PasswordHash;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccessApiTest {
    private static final String PASSWORD = "a:test pässword";
    private static final String HASH = Passwords.quickHashOf(PASSWORD);

    private static Site site;

    @BeforeAll
    static void start(@TempDir Path data) throws IOException {
        site = new Site(data);
        addUser("ann", true);
        addUser("bob", false);
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    @Test
    void everyRouteButSigningInNeedsACaller() {
        site.routes.list().stream()
                .filter(route -> !route.equals("POST /api/v1/session"))
                .map(route -> route.split(" ", 2))
                .forEach(route -> assertThat(site.send(null, route[0], route[1], route[0].equals("POST") ? "{}" : null)
                                .failed(401, "NOT_SIGNED_IN")
                                .header("WWW-Authenticate"))
                        .isEqualTo("Bearer"));
    }

    @Test
    void anEngineWithoutUsersStillNeedsItsToken(@TempDir Path data) throws IOException {
        try (Site open = new Site(data)) {
            Stream.of("Bearer wrong", "Bearer", "Basic Og==", basic("any", "any"), "Basic !", "Bearer session.x")
                    .forEach(wrong -> open.send(wrong, "GET", "session", null).failed(401, "NOT_SIGNED_IN"));
            open.send(null, "POST", "session", "{'user':'any','password':'any'}")
                    .failed(401, "NOT_SIGNED_IN");
        }
    }

    @Test
    void aProgramLogsInWithBasicAndHasItsUsersRights() {
        assertThat(site.send(basic("ann", PASSWORD), "GET", "session", null).at("user"))
                .isEqualTo("ann");
        site.send(basic("ann", PASSWORD), "GET", "engine", null).ok();
        site.send(basic("bob", PASSWORD), "GET", "engine", null).failed(403, "NOT_AUTHORISED");
        site.send(basic("bob", PASSWORD), "GET", "audit", null).failed(403, "NOT_AUTHORISED");
        site.send(basic("bob", PASSWORD), "POST", "mqsc", "{'command':'DEFINE QLOCAL(MINE)'}")
                .failed(403, "NOT_AUTHORISED");
        site.send(basic("bob", PASSWORD), "GET", "findings", null).failed(403, "NOT_AUTHORISED");
        site.send(basic("bob", "wrong"), "GET", "engine", null).failed(401, "NOT_SIGNED_IN");
        assertThat(site.send(basic("b".repeat(4000), "x"), "GET", "engine", null)
                        .failed(401, "NOT_SIGNED_IN")
                        .text("message"))
                .contains("4096 bytes");
    }

    @Test
    void bodiesNeedTheirOwnRightAndTheAuditLogNamesTheCaller() {
        String ann = bearer(signIn("ann"));
        site.send(ann, "POST", "commands", "{'verb':'DEFINE','subject':'QUEUE','name':'pay'}")
                .ok();
        String id = site.put("pay", "salary");
        String message = Site.withQuery("message", "queue", "pay", "id", id);
        String body = Site.withQuery("message/body", "queue", "pay", "id", id);

        assertThat(site.send(ann, "GET", message, null).ok().object(""))
                .containsAllEntriesOf(Map.of("id", id, "size", 6, "withheld", true))
                .doesNotContainKey("text");
        assertThat(site.send(ann, "GET", "messages?queue=pay", null).each("messages", "id"))
                .containsExactly(id);
        site.send(ann, "GET", body, null).failed(403, "NOT_AUTHORISED");
        site.send(ann, "GET", "messages?queue=pay&text=s", null).failed(403, "NOT_AUTHORISED");
        site.send(ann, "POST", "messages", "{'queue':'pay'}").failed(403, "NOT_AUTHORISED");

        site.command("SET", "AUTHREC", "pay", Map.of("OBJTYPE", "QUEUE", "PRINCIPAL", "ann", "AUTHADD", "BROWSE"))
                .ok();
        assertThat(site.send(ann, "GET", message, null).at("text")).isEqualTo("salary");
        assertThat(site.send(ann, "GET", body, null)).hasToString("salary");
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(site.get("audit", "limit", 1000).toString())
                        .containsPattern("\"change\",\"who\":\"[^\"]*ann\"[^}]*\"http\",\"what\":\"DEFINE QUEUE..pay")
                        .containsPattern("\"view\",\"who\":\"[^\"]*ann\"[^}]*\"http\"[^}]*" + id));
    }

    @Test
    void aLongListingIsSharedUntilAChangeOrItsRestAndOnlyAmongThoseWhoSeeAll() throws IOException {
        site.defineMany("shared.", 2001);
        addUser("eve", false);
        site.command("SET", "AUTHREC", "shared.10001", Map.of("OBJTYPE", "QUEUE", "PRINCIPAL", "eve", "AUTHADD", "DSP"))
                .ok();
        String route = "queues?name=shared.*&sum=CURDEPTH&limit=0";
        site.tick = Duration.ofSeconds(1);
        Answer first = site.get(route).ok();
        site.tick = Duration.ZERO;
        site.put("shared.10000", "x");

        assertThat(site.send(basic("ann", PASSWORD), "GET", route, null)).hasToString(first.toString());
        assertThat(site.send(basic("eve", PASSWORD), "GET", route, null).at("total"))
                .isEqualTo(1);
        site.advance(Duration.ofSeconds(20));
        site.tick = Duration.ofSeconds(1);
        assertThat(site.get(route).at("sums.CURDEPTH")).isEqualTo(1);
        site.tick = Duration.ZERO;
        site.command("CLEAR", "QUEUE", "shared.10000", Map.of()).ok();
        assertThat(site.get(route).at("sums.CURDEPTH")).isEqualTo(0);
    }

    @Test
    void onlyAnAdministratorSignsInAndNoCookieIsSet() {
        Answer signedIn = signIn("ann").ok();
        assertThat(signedIn.object("")).containsAllEntriesOf(Map.of("user", "ann", "engine", "QM1"));
        assertThat(signedIn.header("Set-Cookie")).isNull();
        signIn("bob").failed(403, "NOT_AUTHORISED");

        String session = bearer(signedIn);
        assertThat(isSignedIn(session)).isTrue();
        site.send(session, "DELETE", "session", null).ok();
        assertThat(isSignedIn(session)).isFalse();
    }

    @Test
    void aSessionEndsWithItsUserOrItsPassword() {
        addUser("cat", true);
        addUser("dan", true);
        String cat = bearer(signIn("cat"));
        String dan = bearer(signIn("dan"));
        String ann = bearer(signIn("ann"));

        site.command("DELETE", "USER", "cat", Map.of()).ok();
        site.command("ALTER", "USER", "dan", Map.of("HASH", PasswordHash.DECOY)).ok();

        assertThat(isSignedIn(cat)).isFalse();
        assertThat(isSignedIn(dan)).isFalse();
        assertThat(isSignedIn(ann)).isTrue();
    }

    @Test
    void aSessionEndsWhenIdleAndAfterTwelveHours() {
        String idle = bearer(spend(newCode()));
        String busy = bearer(spend(newCode()));
        for (int minutes = 20; minutes < 12 * 60; minutes += 20) {
            site.advance(Duration.ofMinutes(20));
            assertThat(isSignedIn(busy)).isTrue();
            assertThat(minutes == 40 && isSignedIn(idle)).isFalse();
        }
        site.advance(Duration.ofMinutes(20));

        assertThat(isSignedIn(busy)).isFalse();
    }

    @Test
    void aCodeWorksOnceAndBriefly() {
        String code = newCode();
        String late = newCode();
        assertThat(isSignedIn("Bearer session." + code)).isFalse();

        String session = bearer(spend(code));
        site.send(session, "GET", "queues", null).ok();
        spend(code).failed(401, "NOT_SIGNED_IN");
        site.advance(Duration.ofMinutes(5));
        spend(late).failed(401, "NOT_SIGNED_IN");
    }

    @Test
    void onlyTheTokenItselfMakesCodesAndTheOldestGivesWay() {
        site.send(bearer(spend(newCode())), "POST", "sign-in-codes", "{}").failed(403, "NOT_AUTHORISED");
        site.send(basic("ann", PASSWORD), "POST", "sign-in-codes", "{}").failed(403, "NOT_AUTHORISED");

        String oldest = newCode();
        String next = newCode();
        for (int i = 0; i < 99; i++) {
            newCode();
        }
        spend(oldest).failed(401, "NOT_SIGNED_IN");
        spend(next).ok();
    }

    @ParameterizedTest
    @CsvSource({
        "Origin, http://elsewhere.example",
        "Origin, http://127.0.0.1:1",
        "Origin, null",
        "Sec-Fetch-Site, cross-site",
        "Sec-Fetch-Site, same-site"
    })
    void refusesAnotherOriginWhateverItsCredentials(String header, String value) {
        site.send(site.token(), "POST", "messages", "{'queue':'q'}", header, value)
                .failed(403, "CROSS_SITE");
        site.send(site.token(), "GET", "queues", null, header, value).failed(403, "CROSS_SITE");
        assertThat(site.send(null, "OPTIONS", "messages", null, header, value)
                        .failed(403, "CROSS_SITE")
                        .header("Access-Control-Allow-Origin"))
                .isNull();
        site.send(null, "GET", "/", null, header, value).ok();
    }

    @Test
    void servesItsOwnOriginAlsoBehindAProxy() {
        site.send(site.token(), "POST", "sign-in-codes", "{}", "Origin", "http://127.0.0.1:" + site.port)
                .ok();
        site.send(
                        site.token(),
                        "GET",
                        "queues",
                        null,
                        "Origin",
                        "https://proxy.example",
                        "Sec-Fetch-Site",
                        "same-origin")
                .ok();
    }

    @ParameterizedTest
    @ValueSource(strings = {"text/plain", "application/x-www-form-urlencoded", "text/plain; application/json"})
    void refusesWhatAFormCanPost(String type) {
        site.send(site.token(), "POST", "sign-in-codes", "{}", "Content-Type", type)
                .failed(415, "NOT_JSON");
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:8080, 200",
        "[::1]:9000, 200",
        "10.1.2.3, 200",
        "proxy.EXAMPLE:443, 200",
        "rebound.example:7415, 421",
        "localhost.rebound.example, 421",
        "127.0.0.1.rebound.example, 421"
    })
    void servesOnlyHostNamesThatItKnows(String host, int status) throws IOException {
        assertThat(raw("/api/v1/session", host)).startsWith("HTTP/1.1 " + status);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/../outside.txt",
                "/%2e%2e/outside.txt",
                "/a/../../outside.txt",
                "//index.html",
                "/none.js",
                "/api/v1/"
            })
    void servesNoFileBeyondItsFolder(String path) throws IOException {
        assertThat(raw(path, "localhost")).startsWith("HTTP/1.1 404").contains("NOT_FOUND");
    }

    @Test
    void refusesABrokenEscapeAndAWrongMethod() throws IOException {
        assertThat(raw("/api/v1/queues?name=%zz", "localhost")).startsWith("HTTP/1.1 400");
        assertThat(site.get("messages/delete", "queue", "q", "all", true)
                        .failed(405, "METHOD_NOT_ALLOWED")
                        .header("Allow"))
                .isEqualTo("POST");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "queues", "nothing"})
    void everyAnswerRestrainsTheBrowser(String route) {
        Answer answer = site.get(route);

        assertThat(answer.header("Content-Security-Policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
        assertThat(answer.header("X-Content-Type-Options")).isEqualTo("nosniff");
        assertThat(answer.header("Cache-Control")).isEqualTo("no-store");
    }

    /** For what the JDK's client refuses to send. */
    private static String raw(String path, String host) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), site.port)) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream()
                    .write(("GET " + path + " HTTP/1.0\r\nHost: " + host + "\r\nAuthorization: " + site.token()
                                    + "\r\n\r\n")
                            .getBytes(US_ASCII));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private static void addUser(String name, boolean administers) {
        site.command("DEFINE", "USER", name, Map.of("HASH", HASH, "ADMIN", administers))
                .ok();
    }

    private static Answer signIn(String user) {
        return site.send(null, "POST", "session", Map.of("user", user, "password", PASSWORD));
    }

    private static String newCode() {
        return site.post("sign-in-codes", "{}").ok().text("code");
    }

    private static Answer spend(String code) {
        return site.send(null, "POST", "session", Map.of("code", code));
    }

    private static String bearer(Answer signedIn) {
        return "Bearer " + signedIn.ok().text("session");
    }

    private static boolean isSignedIn(String authorization) {
        return site.send(authorization, "GET", "session", null).response().statusCode() == 200;
    }
}
