package dev.detent.runtime.login;

import javax.security.auth.login.LoginException;

/** A login module could not find out whether the login is right. It does not count as a failed login. */
public final class NoVerdictException extends LoginException {
    private static final long serialVersionUID = 1L;

    public NoVerdictException(String reason) {
        super(reason);
    }
}
