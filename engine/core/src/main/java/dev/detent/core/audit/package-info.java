/** What the engine tells its audit log. */
@NullMarked
package dev.detent.core.audit;

import org.jspecify.annotations.NullMarked;
