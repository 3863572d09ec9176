/** The log in a folder; see docs/store.md. Start at {@code FileLog}. {@code Image} reads a stopped store or a backup, damaged or not. */
@NullMarked
package dev.detent.store.file;

import org.jspecify.annotations.NullMarked;
