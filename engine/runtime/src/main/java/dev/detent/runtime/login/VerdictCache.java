package dev.detent.runtime.login;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The verdicts on recent logins, by fingerprint. Wrong ones are kept apart, so that they cannot push out right ones. */
final class VerdictCache {
    private static final int MAX_OF_EACH = 4096;

    private record Entry(Verdict verdict, long until) {}

    private final Map<String, Entry> right = new LinkedHashMap<>();
    private final Map<String, Entry> wrong = new LinkedHashMap<>();

    @Nullable
    Verdict recall(String fingerprint, long now) {
        Entry entry = right.getOrDefault(fingerprint, wrong.get(fingerprint));
        return entry != null && now < entry.until ? entry.verdict : null;
    }

    void keep(String fingerprint, Verdict verdict, long until) {
        right.remove(fingerprint);
        wrong.remove(fingerprint);
        Map<String, Entry> table = verdict instanceof Verdict.Admitted ? right : wrong;
        table.put(fingerprint, new Entry(verdict, until));
        if (table.size() > MAX_OF_EACH) {
            table.remove(table.keySet().iterator().next());
        }
    }
}
