package dev.detent.wire;

import java.util.HexFormat;
import javax.transaction.xa.Xid;

/** An XA branch's identifier, compared by value. Its two parts are in lower-case hex. */
public record BranchId(int format, String global, String qualifier) implements Xid {
    private static final HexFormat HEX = HexFormat.of();

    /** Copies any identifier, or refuses one that XA does not allow. */
    public static BranchId of(Xid xid) {
        return of(xid.getFormatId(), xid.getGlobalTransactionId(), xid.getBranchQualifier());
    }

    /** Reads the form of {@link #toString}. */
    public static BranchId parse(String text) {
        String[] parts = text.split(":", -1);
        try {
            if (parts.length == 3) {
                return of(Integer.parseInt(parts[0]), HEX.parseHex(parts[1]), HEX.parseHex(parts[2]));
            }
        } catch (IllegalArgumentException e) {
            // Refused below.
        }
        throw new Refusal(
                Refusal.Code.INVALID_REQUEST, "A branch is named FORMAT:GLOBAL:QUALIFIER, the last two in hex");
    }

    public static BranchId read(Decoder in) {
        try {
            return of(in.int32(), in.bytes(), in.bytes());
        } catch (Refusal e) {
            throw new MalformedException(e.reason());
        }
    }

    private static BranchId of(int format, byte[] global, byte[] qualifier) {
        if (global.length > MAXGTRIDSIZE || qualifier.length > MAXBQUALSIZE) {
            throw new Refusal(Refusal.Code.INVALID_REQUEST, "Each part of an XID may have " + MAXGTRIDSIZE + " bytes");
        }
        return new BranchId(format, HEX.formatHex(global), HEX.formatHex(qualifier));
    }

    public void write(Encoder out) {
        out.int32(format).bytes(getGlobalTransactionId()).bytes(getBranchQualifier());
    }

    @Override
    public int getFormatId() {
        return format;
    }

    @Override
    public byte[] getGlobalTransactionId() {
        return HEX.parseHex(global);
    }

    @Override
    public byte[] getBranchQualifier() {
        return HEX.parseHex(qualifier);
    }

    @Override
    public String toString() {
        return format + ":" + global + ":" + qualifier;
    }
}
