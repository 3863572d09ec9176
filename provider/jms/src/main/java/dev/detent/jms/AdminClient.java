package dev.detent.jms;

import dev.detent.jms.link.Dialer;
import dev.detent.jms.link.Link;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Login;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import java.util.List;
import java.util.Map;

/** A connection that runs administrative commands. */
public final class AdminClient implements AutoCloseable {
    private final Dialer dialer;
    private final Link link;
    private final String token;

    /** Logs in with the token. A lost connection is not made again, so no command is ever repeated. */
    public AdminClient(String url, String token) throws JMSException {
        this.token = token;
        dialer = new Dialer(url);
        try {
            link = dialer.dialOnce(new Login("", token));
        } catch (JMSException e) {
            dialer.close();
            throw e;
        }
    }

    /** Returns the command's rows, each a map from attribute to value. */
    public List<Map<String, String>> execute(AdminCommand command) throws JMSException {
        return link.call(call -> new Request.Admin(call, token, command), Response.Rows.class)
                .rows();
    }

    @Override
    public void close() {
        link.close();
        dialer.close();
    }
}
