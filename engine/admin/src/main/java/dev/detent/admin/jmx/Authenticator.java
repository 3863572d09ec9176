package dev.detent.admin.jmx;

import dev.detent.wire.Login;
import dev.detent.wire.admin.Administrator;
import java.io.IOException;

/** Checks the login of a JMX call. */
public interface Authenticator {
    /**
     * The engine, as far as the login's rights reach. It may take as long as a password's hash.
     *
     * @throws dev.detent.wire.Refusal if the login proves nothing
     */
    Administrator admit(Login login) throws IOException;
}
