/** What topics retain, and the consumers that catch up on it. */
@NullMarked
package dev.detent.core.retention;

import org.jspecify.annotations.NullMarked;
