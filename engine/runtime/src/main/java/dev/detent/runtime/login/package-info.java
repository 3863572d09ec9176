/**
 * Logins by any interface: the admin token, stored users, JAAS and LDAP, and the limits on those who have not logged in.
 * Start at {@code Logins}. See docs/security.md.
 */
@NullMarked
package dev.detent.runtime.login;

import org.jspecify.annotations.NullMarked;
