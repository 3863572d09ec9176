package dev.detent.runtime;

import dev.detent.core.audit.Via;
import dev.detent.wire.Login;
import org.jspecify.annotations.Nullable;

/**
 * What somebody offers in order to log in, and from where.
 *
 * @param login one without a user's name may hold the admin token as its password
 * @param subject that of a certificate which the transport has verified, or empty
 * @param address {@code HOST:PORT}, or what stands for it
 */
public record Credentials(@Nullable Login login, String subject, String address, Via via) {}
