package dev.detent.server.http;

import dev.detent.core.rights.Principal;
import dev.detent.runtime.LocalClient;

/**
 * A request whose caller is known.
 *
 * @param engine checks all that is asked of it against the caller's rights
 */
public record Call(Request request, Principal principal, LocalClient engine) {}
