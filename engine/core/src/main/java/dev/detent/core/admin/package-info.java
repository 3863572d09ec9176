/**
 * The admin commands, which {@code docs/administration.md} describes. {@code Administration} takes them, and
 * {@code CommandTable} says which class carries out each. A {@code DISPLAY} goes to {@code Inquiries}, which pages
 * with a {@code Listing} and gets its columns from {@code Rows}.
 */
@NullMarked
package dev.detent.core.admin;

import org.jspecify.annotations.NullMarked;
