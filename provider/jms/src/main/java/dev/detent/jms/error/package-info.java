/** The exceptions that applications see, which {@link dev.detent.jms.error.Failures} makes, and their causes. */
@NullMarked
package dev.detent.jms.error;

import org.jspecify.annotations.NullMarked;
