/** Turns an engine's statistics and status into findings in plain words, for any front end. */
@NullMarked
package dev.detent.admin.diagnosis;

import org.jspecify.annotations.NullMarked;
