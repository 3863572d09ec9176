/** The HTTP port: connections, routes and callers. It knows nothing of what a route does. */
@NullMarked
package dev.detent.server.http;

import org.jspecify.annotations.NullMarked;
