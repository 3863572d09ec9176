package dev.detent.core.rights;

import dev.detent.wire.admin.Entity;
import java.util.Collection;
import java.util.Set;

/**
 * Whom a connection or call has proved itself to be.
 *
 * @param user empty unless a login named one
 * @param groups those that came with the login. A stored user's own are looked up at each check.
 * @param subject that of the client's certificate, or empty
 */
public record Principal(Proof proof, String user, Set<String> groups, String subject) {
    /** The name under which those who give no login are granted rights. */
    public static final String ANONYMOUS_NAME = "anonymous";

    /** What the holder of the admin token is called. */
    public static final String TOKEN_NAME = "admin-token";

    public static final Principal ANONYMOUS = new Principal(Proof.NONE, "", Set.of(), "");
    public static final Principal TOKEN_HOLDER = new Principal(Proof.TOKEN, "", Set.of(), "");

    public enum Proof {
        NONE,
        TOKEN,
        /** It is a user in the engine's store. */
        STORED,
        /** A login module vouches for it. It has nothing of a stored user of the same name but the authority records. */
        EXTERNAL,
        /** It has shown a certificate, and nothing else. */
        CERTIFICATE
    }

    public Principal {
        groups = Set.copyOf(groups);
        subject = subject.isEmpty() ? subject : Entity.subject(subject).name();
    }

    public static Principal stored(String user) {
        return new Principal(Proof.STORED, user, Set.of(), "");
    }

    public static Principal external(String user, Collection<String> groups) {
        return new Principal(Proof.EXTERNAL, user, Set.copyOf(groups), "");
    }

    public static Principal certified(String subject) {
        return new Principal(Proof.CERTIFICATE, "", Set.of(), subject);
    }

    public Principal withSubject(String other) {
        return new Principal(proof, user, groups, other);
    }

    public boolean hasAdminToken() {
        return proof == Proof.TOKEN;
    }

    /** The entity that stands for it alone. */
    public Entity entity() {
        return new Entity(proof == Proof.CERTIFICATE ? Entity.Kind.SUBJECT : Entity.Kind.PRINCIPAL, name());
    }

    /** What people, and {@code JMSXUserID}, call it. */
    public String name() {
        return switch (proof) {
            case NONE -> ANONYMOUS_NAME;
            case TOKEN -> TOKEN_NAME;
            case CERTIFICATE -> subject;
            case STORED, EXTERNAL -> user;
        };
    }
}
