/**
 * What gets cost, by queue, by application and by selector. A consumer's {@code Meter} counts into a {@code Usage} for
 * each, and {@code Statistics} has the tables of those.
 */
@NullMarked
package dev.detent.core.statistics;

import org.jspecify.annotations.NullMarked;
