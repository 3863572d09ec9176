/** An engine's figures as Micrometer meters. They are read when they are asked for, so a message costs nothing more. */
@NullMarked
package dev.detent.metrics;

import org.jspecify.annotations.NullMarked;
