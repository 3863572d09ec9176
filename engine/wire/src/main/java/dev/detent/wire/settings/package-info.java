/** The settings registry: each setting is declared once, in {@link dev.detent.wire.settings.Registry}. */
@NullMarked
package dev.detent.wire.settings;

import org.jspecify.annotations.NullMarked;
