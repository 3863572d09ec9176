/** Message selectors, as section 3.8.1 of Jakarta Messaging 3.1 defines them. */
@NullMarked
package dev.detent.core.selector;

import org.jspecify.annotations.NullMarked;
