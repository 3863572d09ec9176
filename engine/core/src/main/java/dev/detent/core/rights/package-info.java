/** Who may do what. No front end has rules of its own: each request ends up at {@link dev.detent.core.rights.Rights}. */
@NullMarked
package dev.detent.core.rights;

import org.jspecify.annotations.NullMarked;
