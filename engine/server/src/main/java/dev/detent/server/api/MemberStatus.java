package dev.detent.server.api;

import dev.detent.runtime.Condition;
import dev.detent.runtime.Engine;
import dev.detent.server.http.Problem;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What an engine can say of itself even as a standby. */
final class MemberStatus {
    private final Supplier<Engine> engine;

    MemberStatus(Supplier<Engine> engine) {
        this.engine = engine;
    }

    Condition condition() throws IOException {
        return engine.get().askCondition();
    }

    List<Map<String, String>> members() {
        return engine.get().members();
    }

    /** The active member's address for clients, which the client port also tells anyone. */
    Optional<String> active() {
        return members().stream()
                .filter(member -> "ACTIVE".equals(member.get("ROLE")))
                .map(member -> member.getOrDefault("ADDRESS", ""))
                .findFirst();
    }

    /** Why the engine could not be reached. */
    Problem explain(String cause) throws IOException {
        if (condition() != Condition.STANDBY) {
            return new Problem(Problem.Kind.UNAVAILABLE, cause);
        }
        String lead = "The engine is a standby, and ";
        return active().map(address -> new Problem(Problem.Kind.STANDBY, lead + "the active member is " + address)
                        .with("active", address))
                .orElseGet(() -> new Problem(Problem.Kind.STANDBY, lead + "knows of no active member"));
    }
}
