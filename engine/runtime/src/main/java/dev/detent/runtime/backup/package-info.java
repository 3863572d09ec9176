/**
 * Backups, restores, and the examination and salvage of a stopped store. Start at {@code LiveBackup} for a running engine,
 * and at {@code StoppedStore} for the rest. See docs/backup.md.
 */
@NullMarked
package dev.detent.runtime.backup;

import org.jspecify.annotations.NullMarked;
