/** The JSON API: each route is a thin translation of what the engine does for its caller. */
@NullMarked
package dev.detent.server.api;

import org.jspecify.annotations.NullMarked;
