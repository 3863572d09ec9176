package dev.detent.it.servers.app;

import javax.naming.InitialContext;
import javax.naming.NamingException;

public final class Jndi {
    private Jndi() {}

    @SuppressWarnings("BanJNDI") // The names are the tests' own.
    public static <T> T find(String name, Class<T> type) throws NamingException {
        return type.cast(InitialContext.doLookup(name));
    }
}
