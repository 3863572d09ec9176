/** Reads the command line's JSON files, and says where one is wrong. */
@NullMarked
package dev.detent.server.json;

import org.jspecify.annotations.NullMarked;
