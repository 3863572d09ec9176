package dev.detent.core;

/**
 * Whom a connection has proved itself to be.
 *
 * @param user empty unless a password was checked
 */
public record Principal(String user, boolean hasAdminToken) {
    public static final Principal ANONYMOUS = new Principal("", false);
    public static final Principal TOKEN_HOLDER = new Principal("", true);
}
