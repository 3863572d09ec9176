package dev.detent.core.client;

import dev.detent.core.audit.Actor;
import dev.detent.core.rights.Principal;
import dev.detent.wire.Refusal;
import java.util.List;

/** What the core knows of a client's present connection, whatever its protocol. */
public interface Connection {
    Actor actor();

    /** Where it comes from, for people. */
    default String address() {
        return actor().address();
    }

    default Principal principal() {
        return actor().principal();
    }

    /** What its client calls itself. It may be empty. */
    String application();

    /** False if it only stands for one call of a front end in the engine, and so is no cost of its client's making. */
    default boolean isCounted() {
        return true;
    }

    /** In milliseconds, as agreed. */
    long heartbeatInterval();

    long heartbeatTimeout();

    /** Ends it because its client has made another, with a call of {@link ClientRegistry#vanish}. */
    void supersede();

    /** Ends it in the same way, and tells its client not to come back. */
    void dismiss();

    /** Ends it in the same way, because its login no longer holds. */
    void expel(Refusal why);

    /** Says that a consumer has lost its right for good. */
    void barred(int consumer, String reason);

    /** Says that sends which were sure to succeed may now fail, and that these consumers may keep nothing. */
    void rulesChanged(List<Integer> inhibitedConsumers);
}
