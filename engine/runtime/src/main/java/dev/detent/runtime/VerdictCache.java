package dev.detent.runtime;

import dev.detent.runtime.login.Verdict;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The verdicts on recent logins, by fingerprint. Wrong ones are kept apart, so that they cannot push out right ones. */
final class VerdictCache {
    private static final int MAX_OF_EACH = 4096;

    private record Memory(Verdict verdict, long until) {}

    private final Map<String, Memory> right = new LinkedHashMap<>();
    private final Map<String, Memory> wrong = new LinkedHashMap<>();

    @Nullable
    Verdict recall(String fingerprint, long now) {
        Memory memory = right.getOrDefault(fingerprint, wrong.get(fingerprint));
        return memory != null && now < memory.until ? memory.verdict : null;
    }

    void keep(String fingerprint, Verdict verdict, long until) {
        right.remove(fingerprint);
        wrong.remove(fingerprint);
        Map<String, Memory> table = verdict instanceof Verdict.Admitted ? right : wrong;
        table.put(fingerprint, new Memory(verdict, until));
        if (table.size() > MAX_OF_EACH) {
            table.remove(table.keySet().iterator().next());
        }
    }
}
