/** Database servers that their user starts, breaks and removes. */
@NullMarked
package dev.detent.it.databases;

import org.jspecify.annotations.NullMarked;
