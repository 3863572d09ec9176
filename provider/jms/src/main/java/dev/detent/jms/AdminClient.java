package dev.detent.jms;

import dev.detent.jms.error.Failures;
import dev.detent.jms.protocol.ClientConnection;
import dev.detent.jms.protocol.Dialer;
import dev.detent.jms.transport.ClientSettings;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Login;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.settings.Registry;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A connection that runs administrative commands. A lost one is not made again, so no command is ever repeated. */
public final class AdminClient implements AutoCloseable {
    private final Dialer dialer;
    private final ClientConnection clientConnection;
    private final String token;

    /** Logs in with the admin token. */
    public AdminClient(String url, String token) throws JMSException {
        this(url, new Login("", token));
    }

    /** Logs in as a user who is an administrator. */
    public AdminClient(String url, Login login) throws JMSException {
        dialer = new Dialer(url);
        try {
            clientConnection = dialer.dialOnce(login);
        } catch (JMSException e) {
            dialer.close();
            throw e;
        }
        token = login.user().isEmpty() ? login.password() : "";
    }

    /** The engine's URL, in a form that is fit to show. */
    public String url() {
        return Registry.URL.type().printer().apply(ClientSettings.urlOf(dialer.settings()));
    }

    /** The URL of the active member, if a standby sent it there. */
    public @Nullable String referredTo() {
        return clientConnection.referredTo();
    }

    /** Returns the command's rows, each a map from attribute to value. */
    public List<Map<String, String>> execute(AdminCommand command) throws JMSException {
        try {
            return administrator().execute(command);
        } catch (Refusal refusal) {
            throw Failures.refused(refusal.code(), refusal.reason());
        } catch (IOException e) {
            throw (JMSException) Objects.requireNonNull(e.getCause());
        }
    }

    /** This connection as the front ends take it. Each of its {@link IOException}s has a JMSException as its cause. */
    public Administrator administrator() {
        return commands -> {
            try {
                return clientConnection
                        .call(call -> new Request.Admin(call, token, commands), Response.Results.class)
                        .results();
            } catch (JMSException e) {
                throw new IOException(e.getMessage(), e);
            }
        };
    }

    /** Fetches the next part of a backup, or an empty array after the last. Part 0 fixes what the backup holds. */
    public byte[] backupPart(long number) throws JMSException {
        return clientConnection
                .call(call -> new Request.Backup(call, token, number), Response.Piece.class)
                .bytes();
    }

    /** Each has a transaction of its own, which ends with this connection. */
    public RawMessages rawMessages() {
        return new RawMessages(clientConnection);
    }

    @Override
    public void close() {
        clientConnection.close();
        dialer.close();
    }
}
