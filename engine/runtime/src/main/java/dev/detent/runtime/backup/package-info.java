/** Backups, restores, and the examination and salvage of a stopped store. See docs/backup.md. */
@NullMarked
package dev.detent.runtime.backup;

import org.jspecify.annotations.NullMarked;
