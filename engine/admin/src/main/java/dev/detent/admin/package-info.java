/** What the front ends share. Each package below translates one language to the admin commands, and holds no rules. */
@NullMarked
package dev.detent.admin;

import org.jspecify.annotations.NullMarked;
