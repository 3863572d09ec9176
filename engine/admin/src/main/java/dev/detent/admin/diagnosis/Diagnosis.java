package dev.detent.admin.diagnosis;

import dev.detent.wire.admin.Administrator;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Asks an engine for its rows, and holds them against each rule. */
public final class Diagnosis {
    private Diagnosis() {}

    /** The gravest first, and none for a healthy engine. It changes nothing. */
    public static List<Finding> of(Administrator engine) throws IOException {
        Survey survey = Survey.of(engine);
        return Stream.of(
                        EngineRules.apply(survey),
                        LinkRules.apply(survey),
                        StallRules.apply(survey),
                        ReplyRule.apply(survey),
                        WasteRules.apply(survey))
                .flatMap(List::stream)
                .sorted(Comparator.comparing(Finding::kind))
                .toList();
    }
}
