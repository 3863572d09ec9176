package dev.detent.ra.outbound;

import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.ManagedConnectionFactory;
import jakarta.resource.spi.security.PasswordCredential;
import java.util.Objects;
import javax.security.auth.Subject;
import org.jspecify.annotations.Nullable;

/** The login that a connection is asked for. */
record SignOn(String user, String password) implements ConnectionRequestInfo {
    /** Leaves it to the factory's properties. */
    static final SignOn CONFIGURED = new SignOn("", "");

    static SignOn of(@Nullable String user, @Nullable String password) {
        return new SignOn(Objects.requireNonNullElse(user, ""), Objects.requireNonNullElse(password, ""));
    }

    /** The container's credential for the factory, or else the application's login. */
    static SignOn choose(
            ManagedConnectionFactory factory, @Nullable Subject subject, @Nullable ConnectionRequestInfo request)
            throws jakarta.resource.spi.SecurityException {
        if (subject != null) {
            boolean hasOthers = false;
            for (PasswordCredential credential : subject.getPrivateCredentials(PasswordCredential.class)) {
                if (credential.getUserName() == null || credential.getUserName().isEmpty()) {
                    continue; // Payara passes such a one for a pool that has no login.
                }
                ManagedConnectionFactory meantFor = credential.getManagedConnectionFactory();
                if (meantFor == null || meantFor.equals(factory)) {
                    return of(credential.getUserName(), new String(credential.getPassword()));
                }
                hasOthers = true;
            }
            if (hasOthers) {
                throw new jakarta.resource.spi.SecurityException(
                        "The container's subject has passwords, but none for this connection factory");
            }
        }
        return request instanceof SignOn given ? given : CONFIGURED;
    }

    @Override
    public String toString() {
        return "the login of '" + user + "'"; // The password is a secret.
    }
}
