/**
 * What topics retain, and the consumers that catch up on it. {@code Retentions} keeps an {@code Archive} for each
 * topic object that retains, and an {@code ArchiveReader} fills a subscription from one.
 */
@NullMarked
package dev.detent.core.retention;

import org.jspecify.annotations.NullMarked;
