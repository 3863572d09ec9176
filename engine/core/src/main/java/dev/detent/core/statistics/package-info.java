/** What gets cost, by queue, by application and by selector. */
@NullMarked
package dev.detent.core.statistics;

import org.jspecify.annotations.NullMarked;
