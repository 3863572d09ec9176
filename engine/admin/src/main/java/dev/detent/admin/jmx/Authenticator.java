package dev.detent.admin.jmx;

import dev.detent.wire.Login;
import dev.detent.wire.admin.Administrator;
import java.io.IOException;

/** Turns a login into a way to an engine. */
public interface Authenticator {
    /**
     * The engine, as far as the login's rights reach. It may take as long as a password's hash.
     *
     * @throws dev.detent.wire.Refusal if the login proves nothing
     */
    Administrator admit(Login login) throws IOException;
}
