package dev.detent.core.audit;

import dev.detent.core.rights.Principal;

/**
 * Who asks, from where and how.
 *
 * @param address {@code HOST:PORT}, or what stands for it, or empty if it is not known
 */
public record Actor(Principal principal, String address, Via via) {}
