package dev.detent.runtime.login;

import java.security.Principal;

/** A login module adds this to its subject to give the user's proper name, in place of the one that was typed. */
public record UserName(String name) implements Principal {
    @Override
    public String getName() {
        return name;
    }
}
