package dev.detent.admin.pcf;

import dev.detent.wire.Refusal;
import dev.detent.wire.mq.PcfWriter;
import java.util.function.Consumer;

/** Why a command was not carried out: MQ's reason code, what goes with it, and words for people. */
final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int PARAMETER_ID = 1012;
    private static final int SELECTOR = 1014;

    private final Reason reason;
    private final transient Consumer<PcfWriter> detail;

    Failure(Reason reason, String explanation) {
        this(reason, explanation, reply -> {});
    }

    Failure(Reason reason, String explanation, Consumer<PcfWriter> detail) {
        super(explanation, null, false, false);
        this.reason = reason;
        this.detail = detail;
    }

    static Failure of(Refusal refusal) {
        return new Failure(Reason.of(refusal), refusal.reason());
    }

    static Failure ofParameter(Reason reason, int id, String explanation) {
        return new Failure(reason, "Parameter " + id + ": " + explanation, reply -> reply.integer(PARAMETER_ID, id));
    }

    static Failure ofSelector(Reason reason, int selector, String explanation) {
        return new Failure(
                reason, "Selector " + selector + ": " + explanation, reply -> reply.integer(SELECTOR, selector));
    }

    Reason reason() {
        return reason;
    }

    Consumer<PcfWriter> detail() {
        return detail;
    }

    String explanation() {
        return String.valueOf(getMessage());
    }
}
