package dev.detent.runtime.login;

import java.security.Principal;

/** A login module adds one to its subject for each group of the user. */
public record GroupName(String name) implements Principal {
    @Override
    public String getName() {
        return name;
    }
}
