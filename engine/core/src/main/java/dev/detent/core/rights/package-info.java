/**
 * Who may do what. No front end has rules of its own: each request ends up at {@code Rights}. {@code ClientRights}
 * asks it for messaging, {@code CommandRights} for admin commands, and {@code FlowRights} for definitions that
 * redirect messages. {@code Users} says what a {@code Principal} stands for.
 */
@NullMarked
package dev.detent.core.rights;

import org.jspecify.annotations.NullMarked;
