/** What a support bundle has of an engine's process, and how it is kept free of messages and secrets. */
@NullMarked
package dev.detent.runtime.support;

import org.jspecify.annotations.NullMarked;
