package dev.detent.it.servers.app;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** The application's XA database. */
public final class Ledger {
    private Ledger() {}

    public static void add(Message message) {
        try {
            add(message.getBody(String.class));
        } catch (JMSException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void add(String entry) {
        try (var connection = Jndi.find("jdbc/ledger", DataSource.class).getConnection();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO ledger VALUES (?)")) {
            insert.setString(1, entry);
            insert.executeUpdate();
        } catch (NamingException | SQLException e) {
            throw new IllegalStateException("Cannot write " + entry, e);
        }
    }

    public static boolean has(String entry) throws NamingException, SQLException {
        try (var connection = Jndi.find("jdbc/ledger", DataSource.class).getConnection();
                PreparedStatement select = connection.prepareStatement("SELECT 1 FROM ledger WHERE entry = ?")) {
            select.setString(1, entry);
            try (ResultSet rows = select.executeQuery()) {
                return rows.next();
            }
        }
    }
}
