/**
 * MQSC's text, without its meaning. {@code ScriptReader} joins lines into a {@code Statement}, and {@code Parser} cuts that
 * into {@code Parameter}s.
 */
@NullMarked
package dev.detent.admin.mqsc.syntax;

import org.jspecify.annotations.NullMarked;
