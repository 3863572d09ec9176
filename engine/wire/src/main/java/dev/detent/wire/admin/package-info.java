/** The admin command model, which {@code docs/administration.md} describes. Every front end translates to it. */
@NullMarked
package dev.detent.wire.admin;

import org.jspecify.annotations.NullMarked;
