/** Reads and writes JSON for the API and the command line, and says where an input is wrong. */
@NullMarked
package dev.detent.server.json;

import org.jspecify.annotations.NullMarked;
