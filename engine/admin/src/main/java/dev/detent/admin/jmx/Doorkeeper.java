package dev.detent.admin.jmx;

import dev.detent.wire.Login;
import java.io.IOException;

/** Decides who may administer an engine. */
public interface Doorkeeper {
    /** Whether the login is an administrator's, or holds the admin token. It may take as long as a password's hash. */
    boolean admits(Login login) throws IOException;
}
