/**
 * The audit log: its entries, their folding, and its files. Start at {@code AuditLog}.
 */
@NullMarked
package dev.detent.runtime.audit;

import org.jspecify.annotations.NullMarked;
