package dev.detent.admin.mqsc;

import dev.detent.admin.mqsc.syntax.ScriptLines;
import dev.detent.admin.mqsc.syntax.ScriptReader;
import dev.detent.wire.admin.Administrator;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a single command, for a caller that has no script. */
public final class Mqsc {
    private Mqsc() {}

    /** Runs the one command in the text, which may have comments and be continued. Any more is a syntax error. */
    public static Reply run(Administrator engine, String text) throws IOException {
        List<Plan> plans;
        try {
            plans = Translator.plans(new ScriptReader(new ScriptLines(new StringReader(text))));
        } catch (IOException tooLong) {
            return syntaxError(tooLong.getMessage());
        }
        if (plans.size() != 1) {
            return syntaxError("Expected one command, not " + plans.size());
        }
        return plans.get(0).reply(engine.executeAll(plans.get(0).commands()));
    }

    private static Reply syntaxError(@Nullable String reason) {
        return new Reply(Outcome.SYNTAX_ERROR, List.of("AMQ8405I: Syntax error. " + reason + "."), null);
    }
}
