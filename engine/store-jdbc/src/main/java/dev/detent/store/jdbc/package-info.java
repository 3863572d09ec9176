/** The log in a database, shared by an active engine and its standbys; see docs/jdbc.md. Start at {@code JdbcLog} for the owner, and at {@code Standby} for a takeover. */
@NullMarked
package dev.detent.store.jdbc;

import org.jspecify.annotations.NullMarked;
