/**
 * The {@code detent} command. {@link Main} lists the subcommands, most of which are in sub-packages by subject. What all of
 * them share is here: output, failures and exit codes.
 */
@NullMarked
package dev.detent.server.cli;

import org.jspecify.annotations.NullMarked;
