package dev.detent.runtime.login;

import dev.detent.wire.Login;
import java.io.IOException;
import java.security.Principal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.naming.NamingException;
import javax.security.auth.Subject;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.CallbackHandler;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.LoginException;
import javax.security.auth.spi.LoginModule;

/** A JAAS module for LDAP which, unlike the JDK's, also gives the user's groups. */
@SuppressWarnings("NullAway.Init") // JAAS calls initialize first.
public final class LdapLoginModule implements LoginModule {
    private Subject subject;
    private CallbackHandler handler;
    private Map<String, ?> options;
    private List<Principal> principals = List.of();

    @Override
    public void initialize(Subject subject, CallbackHandler handler, Map<String, ?> shared, Map<String, ?> options) {
        this.subject = subject;
        this.handler = handler;
        this.options = options;
    }

    @Override
    public boolean login() throws LoginException {
        NameCallback name = new NameCallback("User");
        PasswordCallback password = new PasswordCallback("Password", false);
        try {
            handler.handle(new Callback[] {name, password});
            char[] typed = Objects.requireNonNullElse(password.getPassword(), new char[0]);
            principals = new LdapDirectory(LdapOptions.of(options)).logIn(new Login(name.getName(), new String(typed)));
            return true;
        } catch (NamingException | IOException | UnsupportedCallbackException | IllegalArgumentException e) {
            throw new NoVerdictException("The directory cannot be asked: " + e);
        } finally {
            password.clearPassword();
        }
    }

    @Override
    public boolean commit() {
        subject.getPrincipals().addAll(principals);
        return !principals.isEmpty();
    }

    @Override
    public boolean abort() {
        return logout();
    }

    @Override
    public boolean logout() {
        boolean tookPart = !principals.isEmpty();
        principals.forEach(subject.getPrincipals()::remove);
        principals = List.of();
        return tookPart;
    }
}
