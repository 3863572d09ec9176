package dev.detent.server.cli.access;

import dev.detent.jms.AdminClient;
import dev.detent.jms.error.NoActiveMember;
import dev.detent.server.RunningEngine;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.wire.Login;
import jakarta.jms.JMSException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** An engine's URL and a login, each of which takes the place of what a data folder offers. */
public final class AccessOptions {
    @Option(names = "--url", paramLabel = "URL", description = "The engine at this URL, such as detent://host:7414.")
    private @Nullable String url;

    @Option(
            names = "--user",
            paramLabel = "NAME",
            description = "Log in as this user. To administer by --url without one, give the admin token as the"
                    + " password.")
    private @Nullable String user;

    @Mixin
    private PasswordOptions password = new PasswordOptions();

    /** Kept, since a prompt or a pipe answers only once. */
    private @Nullable Login login;

    @Nullable
    public String url() {
        return url;
    }

    PasswordOptions password() {
        return password;
    }

    /** Whether an administrative command logs in with the password, and not with a folder's token. */
    public boolean needsPassword() {
        return url != null || user != null;
    }

    public void check(boolean namesFolder, boolean usesPassword) {
        if (url != null && namesFolder) {
            throw new Failure(Exit.USAGE, "Give either --url or --data, not both.");
        }
        if (user == null && password.namesFile() && !usesPassword) {
            throw new Failure(Exit.USAGE, PasswordOptions.OPTION + " needs --user.");
        }
    }

    /** The named user's login, or else the token of a local engine. */
    @Nullable
    Login loginTo(@Nullable RunningEngine local) {
        if (user == null) {
            return local == null ? null : new Login("", local.token());
        }
        if (login == null) {
            login = new Login(user, password.existing(user));
        }
        return login;
    }

    public AdminClient administer(RunningEngine local) throws JMSException {
        return administer(local.url(), local);
    }

    public AdminClient administer(String remote) throws JMSException {
        return administer(remote, null);
    }

    private AdminClient administer(String address, @Nullable RunningEngine local) throws JMSException {
        Login known = loginTo(local);
        if (known == null) {
            login = Objects.requireNonNullElseGet(login, () -> new Login("", password.adminToken()));
            known = login;
        }
        try {
            return new AdminClient(address, known);
        } catch (JMSException e) {
            if (e.getCause() instanceof IllegalArgumentException badUrl) {
                throw badUrl;
            }
            if ("CONNECT_FAILED".equals(e.getErrorCode())) {
                String lead = e.getCause() instanceof NoActiveMember ? "No active member of the group answers. " : "";
                Failure unreachable = new Failure(Exit.UNREACHABLE, lead + Failure.clause(e) + ".");
                unreachable.initCause(e.getCause());
                throw unreachable;
            }
            throw e;
        }
    }
}
