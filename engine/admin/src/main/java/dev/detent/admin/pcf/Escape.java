package dev.detent.admin.pcf;

import dev.detent.admin.OutputLimit;
import dev.detent.admin.mqsc.Mqsc;
import dev.detent.admin.mqsc.Outcome;
import dev.detent.admin.mqsc.Reply;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.mq.PcfWriter;
import java.io.IOException;
import java.util.function.Consumer;

/** The command that carries MQSC. Its reply has the output, whether the MQSC succeeded or not. */
record Escape(Administrator engine, Parameters parameters, Replies replies) {
    private static final int TYPE = 1017;
    private static final int TEXT = 3014;
    private static final int MQSC = 1;

    void run() throws IOException {
        if (parameters.takeRequiredNumber(TYPE) != MQSC) {
            throw Failure.ofParameter(Reason.ESCAPE_TYPE_ERROR, TYPE, "it must be MQET_MQSC");
        }
        String command = parameters.takeText(TEXT);
        parameters.requireNoMore();
        Reply result = Mqsc.run(new OutputLimit(engine), command);
        Consumer<PcfWriter> contents = reply -> reply.integer(TYPE, MQSC).string(TEXT, result.text(), 0);
        if (result.outcome() != Outcome.DONE) {
            throw new Failure(reasonOf(result), "The MQSC was not carried out in full: see its output", contents);
        }
        replies.add(contents);
        replies.finish("");
    }

    private static Reason reasonOf(Reply result) {
        Refusal refusal = result.refusal();
        if (result.outcome() == Outcome.SYNTAX_ERROR) {
            return Reason.PARM_SYNTAX_ERROR;
        }
        return refusal == null ? Reason.FUNCTION_NOT_SUPPORTED : Reason.of(refusal);
    }
}
