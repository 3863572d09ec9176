/** The log in a database, shared by an active engine and its standbys; see docs/jdbc.md. */
@NullMarked
package dev.detent.store.jdbc;

import org.jspecify.annotations.NullMarked;
