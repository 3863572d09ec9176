/** Engines inside an application's JVM, reached without a socket. */
@NullMarked
package dev.detent.runtime.embedded;

import org.jspecify.annotations.NullMarked;
