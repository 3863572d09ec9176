package dev.detent.store.jdbc.sql;

import dev.detent.wire.settings.Secret;
import java.io.IOException;
import java.sql.SQLException;

/** The database's user and password. The password is read for each connection, so a new one needs no restart. */
final class Login {
    private final String user;
    private final Secret secret;
    private volatile String password;

    Login(String user, Secret secret) throws IOException {
        this.user = user;
        this.secret = secret;
        password = secret.reveal();
    }

    String user() {
        return user;
    }

    String password() throws SQLException {
        try {
            password = secret.reveal();
            return password;
        } catch (IOException | IllegalArgumentException e) {
            // Its file may be in the midst of a change.
            throw new SQLException("The password cannot be read", e);
        }
    }

    String scrub(String message) {
        return password.isEmpty() ? message : message.replace(password, Secret.MASK);
    }
}
