/** The file of routes. */
@NullMarked
package dev.detent.bridge.config;

import org.jspecify.annotations.NullMarked;
