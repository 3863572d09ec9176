package dev.detent.store.jdbc.sql;

import dev.detent.wire.settings.Registry;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.regex.Pattern;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/**
 * Connections from a container's DataSource. They are taken on the store's own threads, which have no transaction, so
 * none is enlisted.
 */
final class JndiSource implements ConnectionSource {
    /** Such as ldap: or rmi:, which would fetch an object from elsewhere and deserialise it. */
    private static final Pattern FOREIGN_SCHEME = Pattern.compile("(?!java:)[^/]*:");

    private final String name;
    private final Login login;

    JndiSource(String name, Login login) {
        if (FOREIGN_SCHEME.matcher(name).lookingAt()) {
            throw new IllegalArgumentException(Registry.JDBC_DATA_SOURCE.name()
                    + " must be a name in this JVM, such as jdbc/detent or java:jboss/datasources/detent");
        }
        this.name = name;
        this.login = login;
    }

    @Override
    public Connection connect() throws SQLException, IOException {
        if (!(lookUp() instanceof DataSource source)) {
            throw new IOException(Registry.JDBC_DATA_SOURCE.name() + " names " + name + ", which is not a DataSource");
        }
        return login.user().isEmpty() ? source.getConnection() : source.getConnection(login.user(), login.password());
    }

    @SuppressWarnings("BanJNDI") // The name is the administrator's, and has no scheme that leads out of this JVM.
    private Object lookUp() throws SQLException {
        try {
            InitialContext context = new InitialContext();
            try {
                return context.lookup(name);
            } finally {
                context.close();
            }
        } catch (NamingException e) {
            // A container may bind it after it has started the adapter.
            throw new SQLException("The DataSource " + name + " cannot be found", e);
        }
    }

    @Override
    public String scrub(String message) {
        return login.scrub(message);
    }
}
