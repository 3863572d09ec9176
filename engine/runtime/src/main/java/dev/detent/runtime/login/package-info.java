/** The parts of a login that know nothing of the engine's loop: JAAS, and the limits on those who have not logged in. */
@NullMarked
package dev.detent.runtime.login;

import org.jspecify.annotations.NullMarked;
