/** The bodies that are sent, and the checks of what arrives. */
@NullMarked
package dev.detent.bench.client.message;

import org.jspecify.annotations.NullMarked;
