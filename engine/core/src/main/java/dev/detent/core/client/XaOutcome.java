package dev.detent.core.client;

import javax.transaction.xa.XAResource;

/** The answer to an XA step: {@code XA_OK}, {@code XA_RDONLY}, or a code of {@code XAException} with its reason. */
public record XaOutcome(int code, String reason) {
    public static final XaOutcome OK = new XaOutcome(XAResource.XA_OK, "");

    static final XaOutcome READ_ONLY = new XaOutcome(XAResource.XA_RDONLY, "");
}
