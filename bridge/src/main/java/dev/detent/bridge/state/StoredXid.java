package dev.detent.bridge.state;

import java.util.HexFormat;
import javax.transaction.xa.Xid;

/** An XID as {@code FORMAT:GLOBAL:QUALIFIER}, which is also how {@code detent xa} shows one. */
public record StoredXid(String text) implements Xid {
    public static StoredXid of(Xid xid) {
        HexFormat hex = HexFormat.of();
        return new StoredXid(xid.getFormatId() + ":" + hex.formatHex(xid.getGlobalTransactionId()) + ":"
                + hex.formatHex(xid.getBranchQualifier()));
    }

    @Override
    public int getFormatId() {
        return Integer.parseInt(part(0));
    }

    @Override
    public byte[] getGlobalTransactionId() {
        return HexFormat.of().parseHex(part(1));
    }

    @Override
    public byte[] getBranchQualifier() {
        return HexFormat.of().parseHex(part(2));
    }

    private String part(int index) {
        return text.split(":", -1)[index];
    }
}
