package dev.detent.runtime.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.security.auth.UserPrincipal;
import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import com.unboundid.ldap.listener.interceptor.InMemoryInterceptedSimpleBindRequest;
import com.unboundid.ldap.listener.interceptor.InMemoryOperationInterceptor;
import com.unboundid.ldap.sdk.OperationType;
import dev.detent.authority.Authority;
import dev.detent.authority.Credential;
import dev.detent.core.audit.Via;
import dev.detent.core.rights.Principal;
import dev.detent.runtime.Credentials;
import dev.detent.runtime.Engine;
import dev.detent.runtime.Engines;
import dev.detent.runtime.Threads;
import dev.detent.wire.Login;
import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LdapTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final Login ADA = new Login("ada", "Zażółć gęślą");
    private static final String PEOPLE = "userBase=\"ou=people,o=bank\"";
    private static final List<String> BINDS = new CopyOnWriteArrayList<>();

    @TempDir
    static Path folder;

    private static InMemoryDirectoryServer directory;
    private static String url;

    @BeforeAll
    static void startTheDirectory() throws Exception {
        Authority authority = Authority.create("CN=Directory authority");
        authority.own().writeCertificate(folder.resolve("ca.pem"));
        Authority.create("CN=Another").own().writeCertificate(folder.resolve("other.pem"));
        Files.writeString(folder.resolve("search.password"), "searching\n");

        var config = new InMemoryDirectoryServerConfig("o=bank");
        config.setSchema(null);
        config.addAdditionalBindCredentials("cn=search", "searching");
        config.setAuthenticationRequiredOperationTypes(OperationType.SEARCH);
        config.setListenerConfigs(
                InMemoryListenerConfig.createLDAPConfig("plain", LOOPBACK, 0, null),
                encrypted("right", authority.server("CN=ldap", List.of("127.0.0.1"))),
                encrypted("misnamed", authority.server("CN=ldap", List.of("ldap.example"))));
        config.addInMemoryOperationInterceptor(new InMemoryOperationInterceptor() {
            @Override
            public void processSimpleBindRequest(InMemoryInterceptedSimpleBindRequest request) {
                BINDS.add(request.getRequest().getBindDN());
            }
        });
        directory = new InMemoryDirectoryServer(config);
        for (String dn : List.of("o=bank", "ou=people,o=bank", "ou=groups,o=bank")) {
            directory.add("dn: " + dn, "objectClass: top");
        }
        addPerson("cn=Ada", "ada", ADA.password());
        addPerson("cn=Odd\\, (Very)*", "o(d)d*\\", "odd");
        addPerson("cn=Twin 1", "twin", "same");
        addPerson("cn=Twin 2", "twin", "same");
        directory.add(
                "dn: cn=payments,ou=groups,o=bank",
                "objectClass: top",
                "cn: payments",
                "member: cn=Ada,ou=people,o=bank");
        directory.add(
                "dn: cn=ops,ou=groups,o=bank",
                "objectClass: top",
                "cn: ops",
                "member: cn=Ada,ou=people,o=bank",
                "member: cn=Odd\\, (Very)*,ou=people,o=bank");
        directory.startListening();
        url = "ldap://127.0.0.1:" + directory.getListenPort("plain");
    }

    @AfterAll
    static void stopIt() {
        directory.close();
    }

    @Test
    void aUserComesWithTheDirectorysSpellingAndGroups() throws IOException {
        assertThat(check(ldap(url, ""), new Login("ADA", ADA.password())))
                .isEqualTo(new Verdict.Admitted(Principal.external("ada", List.of("payments", "ops"))));
        assertThat(check(ldap(url, ""), new Login("o(d)d*\\", "odd")))
                .isEqualTo(new Verdict.Admitted(Principal.external("o(d)d*\\", List.of("ops"))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "a*", "ada)(uid=*", "\\61da", "{0}", "nobody"})
    void aNameIsOnlyText(String name) throws IOException {
        isDenied(check(ldap(url, ""), new Login(name, ADA.password())), Verdict.Kind.WRONG, "no such user");
    }

    @Test
    void aWrongPasswordOrAnAmbiguousNameIsWrong() throws IOException {
        isDenied(check(ldap(url, ""), new Login("ada", "guess")), Verdict.Kind.WRONG, "refused the bind");
        isDenied(check(ldap(url, ""), new Login("twin", "same")), Verdict.Kind.WRONG, "several");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\0"})
    void anEmptyPasswordNeverReachesTheDirectory(String password) throws IOException {
        BINDS.clear();
        isDenied(check(ldap(url, ""), new Login("ada", password)), Verdict.Kind.WRONG, "No password");
        assertThat(BINDS).isEmpty();
    }

    @Test
    void aFaultOfTheSetUpIsNotTheUsers() throws IOException {
        String stale = ldap(url, "").replaceFirst("bindPassword.file=\"[^\"]*\"", "bindPassword=\"stale-secret\"");
        Verdict verdict = check(stale, ADA);
        isDenied(verdict, Verdict.Kind.UNCHECKED, "error code 49");
        assertThat(verdict.toString()).doesNotContain("stale-secret");
    }

    @Test
    void theServersCertificateMustBeTrustedAndNameIt() throws IOException {
        assertThat(check(overTls("right", "ca.pem"), ADA)).isInstanceOf(Verdict.Admitted.class);
        BINDS.clear();
        isDenied(check(overTls("right", "other.pem"), ADA), Verdict.Kind.UNCHECKED, "cannot be asked");
        isDenied(check(overTls("misnamed", "ca.pem"), ADA), Verdict.Kind.UNCHECKED, "cannot be asked");
        assertThat(BINDS).isEmpty();
    }

    @Test
    void anotherModuleNamesItsGroupsByClass() throws IOException {
        String jdk =
                "com.sun.security.auth.module.LdapLoginModule required useSSL=false authzIdentity=staff userProvider=\""
                        + url + "\" authIdentity=\"cn={USERNAME},ou=people,o=bank\"";
        try (Jaas jaas = Jaas.of(settings(jdk, "jaas.group-classes", UserPrincipal.class.getName()))) {
            assertThat(jaas.check(ADA))
                    .isEqualTo(new Verdict.Admitted(Principal.external("ada", List.of("ada", "staff"))));
            assertThat(jaas.check(new Login("ada", "guess"))).hasFieldOrPropertyWithValue("kind", Verdict.Kind.WRONG);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            url="ldap://ldap.example" userBase="o=bank"                       | unencrypted
            url="ldaps://ldap.example"                                        | userBase
            url="ldaps://ldap.example/o=bank" userBase="o=bank"               | ldaps://HOST:PORT
            url="ldaps://ldap.example" userBase="o=bank" userFilter="(a=b)"   | {0} in userFilter
            url="ldaps://ldap.example" userBase="o=bank" bindDn="cn=x"        | both of bindDn and bindPassword
            url="ldaps://ldap.example" userBase="o=bank" groupbase="o=bank"   | no use for groupbase
            url="ldaps://ldap.example" bindPassword=hidden "hidden"           | of the JAAS file
            """)
    void aBadConfigurationStopsTheStart(String options, String words) {
        assertThatThrownBy(() -> Jaas.of(settings(LdapLoginModule.class.getName() + " required " + options)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(words)
                .hasMessageNotContaining("hidden")
                .hasNoCause();
    }

    @Test
    void aMissingEntryOrModuleStopsTheStart() {
        assertThatThrownBy(() -> Jaas.of(settings("com.example.Gone required")))
                .hasMessageContaining("jaas.class-path");
        assertThatThrownBy(() -> Jaas.of(settings(ldap(url, ""), "jaas.entry", "typo")))
                .hasMessageContaining("no such entry");
    }

    @Test
    void jaasSecuresAnEngineWithoutUsersAndJoinsACertificate() throws Exception {
        ScheduledExecutorService loop = Threads.newLoop();
        try (Engine engine = Engines.inMemory(settings(ldap(url, ""), "jaas.timeout", "1m"), loop)) {
            assertThat(logIn(engine, ADA, "CN=desk 7"))
                    .isEqualTo(Principal.external("ada", List.of("payments", "ops"))
                            .withSubject("CN=desk 7"));
            assertThat(logIn(engine, null, "CN=orders")).isEqualTo(Principal.certified("CN=orders"));
            assertThatThrownBy(() -> logIn(engine, null, "")).hasMessageContaining("needs a login");
            assertThatThrownBy(() -> logIn(engine, new Login("ada", "guess"), "CN=orders"))
                    .hasMessageContaining("wrong");
        } finally {
            loop.shutdown();
        }
    }

    @Test
    void aDirectoryThatNeverAnswersMeetsTheDeadline() throws Exception {
        ScheduledExecutorService loop = Threads.newLoop();
        try (ServerSocket mute = new ServerSocket(0, 50, LOOPBACK);
                Engine engine = Engines.inMemory(
                        settings(ldap("ldap://127.0.0.1:" + mute.getLocalPort(), ""), "jaas.timeout", "100ms"), loop)) {
            assertThatThrownBy(() -> logIn(engine, ADA, ""))
                    .isInstanceOf(ExecutionException.class)
                    .cause()
                    .isInstanceOfSatisfying(
                            Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(Refusal.Code.LIMIT));
            assertThat(logIn(engine, new Login("", engine.adminToken()), "")).isEqualTo(Principal.TOKEN_HOLDER);
        } finally {
            loop.shutdown();
        }
    }

    private static Principal logIn(Engine engine, Login login, String subject) throws Exception {
        return engine.logIn(new Credentials(login, subject, "the test", Via.HTTP))
                .get(60, TimeUnit.SECONDS);
    }

    private static void isDenied(Verdict verdict, Verdict.Kind kind, String cause) {
        assertThat(verdict).isInstanceOfSatisfying(Verdict.Denied.class, denied -> {
            assertThat(denied.cause()).contains(cause);
            assertThat(denied.kind()).isEqualTo(kind);
        });
    }

    private static Verdict check(String module, Login login) throws IOException {
        try (Jaas jaas = Jaas.of(settings(module))) {
            return jaas.check(login);
        }
    }

    private static String overTls(String listener, String trust) {
        return ldap("ldaps://127.0.0.1:" + directory.getListenPort(listener), "trust=" + quoted(trust));
    }

    private static String ldap(String at, String more) {
        return LdapLoginModule.class.getName() + " required timeout=\"2m\" url=\"" + at + "\" " + PEOPLE
                + " groupBase=\"ou=groups,o=bank\" bindDn=\"cn=search\" bindPassword.file=" + quoted("search.password")
                + " " + more;
    }

    private static String quoted(String file) {
        return "\"" + folder.resolve(file).toString().replace('\\', '/') + "\"";
    }

    private static Settings settings(String module, String... more) throws IOException {
        Path file = Files.writeString(folder.resolve("jaas.conf"), "detent {\n" + module + ";\n};\n");
        Map<String, String> settings = new HashMap<>(Map.of("jaas.entry", "detent", "jaas.file", file.toString()));
        if (more.length > 0) {
            settings.put(more[0], more[1]);
        }
        return Settings.of(settings, "the test");
    }

    private static void addPerson(String name, String uid, String password) throws Exception {
        var entry = new com.unboundid.ldap.sdk.Entry(name + ",ou=people,o=bank");
        entry.addAttribute("objectClass", "top");
        entry.addAttribute("uid", uid);
        entry.addAttribute("userPassword", password);
        directory.add(entry);
    }

    private static InMemoryListenerConfig encrypted(String name, Credential credential) throws Exception {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("own", credential.key(), new char[0], new Certificate[] {credential.certificate()});
        KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
        keys.init(store, new char[0]);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return InMemoryListenerConfig.createLDAPSConfig(name, LOOPBACK, 0, context.getServerSocketFactory(), null);
    }
}
