/** An engine for each JUnit test. Start with {@link dev.detent.junit.DetentTest}. */
@NullMarked
package dev.detent.junit;

import org.jspecify.annotations.NullMarked;
