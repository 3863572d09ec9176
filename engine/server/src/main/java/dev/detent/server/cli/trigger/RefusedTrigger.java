package dev.detent.server.cli.trigger;

/** Why a message on the initiation queue started nothing. */
final class RefusedTrigger extends Exception {
    private static final long serialVersionUID = 1L;

    RefusedTrigger(String reason) {
        super(reason, null, false, false);
    }
}
