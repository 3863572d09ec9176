package dev.detent.ra.inbound;

import javax.naming.InitialContext;
import javax.naming.NamingException;

/** The server's names, as the calling thread sees them. */
final class Jndi {
    private Jndi() {}

    @SuppressWarnings("BanJNDI") // The specification requires it. Names come from a deployment, never from a message.
    static Object lookUp(String name) throws NamingException {
        return InitialContext.doLookup(name);
    }
}
