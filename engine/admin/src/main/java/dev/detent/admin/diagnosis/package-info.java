/**
 * Turns an engine's statistics and status into findings in plain words, for any front end. {@code Diagnosis} holds a
 * {@code Survey} of the engine against each class of rules, and {@code Explanation} says why one message is not
 * delivered.
 */
@NullMarked
package dev.detent.admin.diagnosis;

import org.jspecify.annotations.NullMarked;
