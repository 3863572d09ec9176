/** The commands for users, their rights, failed logins and the audit log. */
@NullMarked
package dev.detent.server.cli.security;

import org.jspecify.annotations.NullMarked;
