package dev.detent.runtime.login;

import dev.detent.core.rights.Principal;
import dev.detent.wire.Daemons;
import dev.detent.wire.Login;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Secret;
import dev.detent.wire.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.security.URIParameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.naming.CommunicationException;
import javax.naming.ServiceUnavailableException;
import javax.security.auth.Subject;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.jspecify.annotations.Nullable;

/** Checks logins with the modules of one JAAS entry. */
public final class Jaas implements Realm, AutoCloseable {
    private static final int MAX_CAUSES = 8;

    private final String entry;
    private final Configuration configuration;
    private final URLClassLoader modules;
    private final Set<String> groupClasses;
    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(),
            Daemons.named("detent-jaas"),
            new ThreadPoolExecutor.DiscardPolicy());

    private Jaas(Settings settings) throws IOException {
        entry = settings.get(Registry.JAAS_ENTRY);
        configuration = configurationIn(settings.get(Registry.JAAS_FILE));
        groupClasses = Stream.concat(
                        Stream.of(GroupName.class.getName()), split(settings.get(Registry.JAAS_GROUPS), ","))
                .collect(Collectors.toSet());
        List<URL> jars = new ArrayList<>();
        for (String jar : split(settings.get(Registry.JAAS_CLASS_PATH), File.pathSeparator)
                .toList()) {
            jars.add(Path.of(jar).toRealPath().toUri().toURL());
        }
        modules = new URLClassLoader(jars.toArray(URL[]::new), Jaas.class.getClassLoader());
        threads.allowCoreThreadTimeOut(true);
    }

    /**
     * Null if the settings ask for no JAAS.
     *
     * @throws IllegalArgumentException if no login could ever succeed with them
     */
    public static @Nullable Jaas of(Settings settings) throws IOException {
        if (settings.get(Registry.JAAS_ENTRY).isEmpty()) {
            if (!settings.get(Registry.JAAS_FILE).isEmpty()) {
                throw new IllegalArgumentException("jaas.file needs jaas.entry, the name of the entry in it");
            }
            return null;
        }
        Jaas jaas = new Jaas(settings);
        try {
            jaas.checkModules();
            return jaas;
        } catch (IllegalArgumentException e) {
            jaas.close();
            throw e;
        }
    }

    @Override
    public Executor threads() {
        return threads;
    }

    @Override
    public Verdict check(Login login) {
        if (isNoPassword(login.password())) {
            return Verdict.wrong("No password");
        }
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        thread.setContextClassLoader(modules);
        try {
            LoginContext context = new LoginContext(entry, null, callbacks -> answer(callbacks, login), configuration);
            context.login();
            Principal principal = principalOf(context.getSubject(), login.user());
            logOut(context);
            return new Verdict.Admitted(principal);
        } catch (LoginException e) {
            String cause = describe(e, login);
            return isOutage(e) ? Verdict.unchecked(cause) : Verdict.wrong(cause);
        } finally {
            thread.setContextClassLoader(usual);
        }
    }

    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        modules.close();
    }

    /** A directory takes such a bind for an anonymous one, and says that it has succeeded. */
    static boolean isNoPassword(String password) {
        return password.isEmpty() || password.indexOf('\0') >= 0;
    }

    private void checkModules() {
        AppConfigurationEntry[] found = configuration.getAppConfigurationEntry(entry);
        if (found == null) {
            throw new IllegalArgumentException(
                    "jaas.entry is " + entry + ", but the JAAS configuration has no such entry");
        }
        for (AppConfigurationEntry module : found) {
            try {
                if (modules.loadClass(module.getLoginModuleName()) == LdapLoginModule.class) {
                    LdapOptions unused = LdapOptions.of(module.getOptions());
                }
            } catch (ClassNotFoundException e) {
                throw new IllegalArgumentException(
                        "The login module " + module.getLoginModuleName()
                                + " is not found. Name its jar in jaas.class-path",
                        e);
            }
        }
    }

    private Principal principalOf(Subject subject, String typed) {
        return Principal.external(
                subject.getPrincipals(UserName.class).stream()
                        .map(UserName::name)
                        .findFirst()
                        .orElse(typed),
                subject.getPrincipals().stream()
                        .filter(found -> groupClasses.contains(found.getClass().getName()))
                        .map(found -> found.getName())
                        .toList());
    }

    private static void logOut(LoginContext context) {
        try {
            context.logout();
        } catch (LoginException e) {
            // The login was right all the same. A module that took no part in it may fail here.
        }
    }

    private static void answer(Callback[] callbacks, Login login) throws UnsupportedCallbackException {
        for (Callback callback : callbacks) {
            if (callback instanceof NameCallback name) {
                name.setName(login.user());
            } else if (callback instanceof PasswordCallback password) {
                password.setPassword(login.password().toCharArray());
            } else {
                throw new UnsupportedCallbackException(callback);
            }
        }
    }

    /** The JDK's modules report a server that is away as a failed login, with the true cause beneath. */
    private static boolean isOutage(LoginException failure) {
        return Stream.<Throwable>iterate(failure, cause -> cause != null, Throwable::getCause)
                .limit(MAX_CAUSES)
                .anyMatch(cause -> cause instanceof NoVerdictException
                        || cause instanceof IOException
                        || cause instanceof CommunicationException
                        || cause instanceof ServiceUnavailableException);
    }

    /** Another's module may repeat the password, or a whole stack trace. */
    private static String describe(LoginException failure, Login login) {
        String text = String.valueOf(failure.getMessage());
        return (failure instanceof NoVerdictException ? text : text.replace(login.password(), Secret.MASK))
                .lines()
                .findFirst()
                .orElse("");
    }

    private static Configuration configurationIn(String file) {
        if (file.isEmpty()) {
            try {
                return Configuration.getConfiguration();
            } catch (SecurityException none) {
                throw new IllegalArgumentException(
                        "jaas.entry needs jaas.file, since this JVM has no JAAS configuration that can be read");
            }
        }
        Path path = Path.of(file).toAbsolutePath();
        if (!Files.isRegularFile(path) || !Files.isReadable(path)) {
            throw new IllegalArgumentException("Cannot read the JAAS file " + path);
        }
        try {
            return Configuration.getInstance("JavaLoginConfig", new URIParameter(path.toUri()));
        } catch (NoSuchAlgorithmException malformed) {
            // The parser quotes what it has found, which may be a password.
            String line = Pattern.compile("Line \\d+")
                    .matcher(String.valueOf(malformed.getCause()))
                    .results()
                    .map(MatchResult::group)
                    .findFirst()
                    .orElse("The text");
            throw new IllegalArgumentException(
                    line + " of the JAAS file " + path
                            + " is not in the form NAME { CLASS required option=\"value\" ...; }; (as UTF-8, without a byte-order mark)");
        }
    }

    private static Stream<String> split(String list, String separator) {
        return Stream.of(list.split(separator)).map(String::strip).filter(item -> !item.isEmpty());
    }
}
