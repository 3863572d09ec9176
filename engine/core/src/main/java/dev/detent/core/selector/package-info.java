/**
 * Message selectors, as section 3.8.1 of Jakarta Messaging 3.1 defines them. Start at {@code Selector}. {@code Lexer}
 * and {@code Parser} make an {@code Expression}, and {@code Lookup} finds the equalities in it that an index can
 * serve.
 */
@NullMarked
package dev.detent.core.selector;

import org.jspecify.annotations.NullMarked;
