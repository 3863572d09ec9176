package dev.detent.admin.pcf;

import java.util.Arrays;

/** The structures that can follow a command's header, each with MQ's reasons for refusing one. */
enum Structure {
    INTEGER(3, 16, Reason.CFIN_LENGTH_ERROR, Reason.CFIN_PARM_ID_ERROR),
    STRING(4, 20, Reason.CFST_LENGTH_ERROR, Reason.CFST_PARM_ID_ERROR),
    INTEGER_LIST(5, 16, Reason.CFIL_LENGTH_ERROR, Reason.CFIL_PARM_ID_ERROR),
    STRING_LIST(6, 24, Reason.CFSL_LENGTH_ERROR, Reason.CFSL_PARM_ID_ERROR),
    BYTES(9, 16, Reason.CFBS_LENGTH_ERROR, Reason.CFBS_PARM_ID_ERROR),
    INTEGER_FILTER(13, 20, Reason.CFIF_LENGTH_ERROR, Reason.CFIF_PARM_ID_ERROR),
    STRING_FILTER(14, 24, Reason.CFSF_LENGTH_ERROR, Reason.CFSF_PARM_ID_ERROR),
    BYTES_FILTER(15, 20, Reason.CFBF_LENGTH_ERROR, Reason.CFBF_PARM_ID_ERROR);

    private final int type;
    private final int fixedLength;
    private final Reason badLength;
    private final Reason badId;

    Structure(int type, int fixedLength, Reason badLength, Reason badId) {
        this.type = type;
        this.fixedLength = fixedLength;
        this.badLength = badLength;
        this.badId = badId;
    }

    static Structure of(int type) {
        return Arrays.stream(values())
                .filter(structure -> structure.type == type)
                .findFirst()
                .orElseThrow(
                        () -> new Failure(Reason.STRUCTURE_TYPE_ERROR, "No command takes a structure of type " + type));
    }

    boolean allowsLength(int length) {
        boolean isFixed = this == INTEGER || this == INTEGER_FILTER;
        return isFixed ? length == fixedLength : length >= fixedLength && length % Integer.BYTES == 0;
    }

    boolean isText() {
        return this == STRING || this == STRING_LIST;
    }

    boolean isFilter() {
        return this == INTEGER_FILTER || this == STRING_FILTER;
    }

    Failure badLength(int id) {
        return Failure.ofParameter(badLength, id, "its StrucLength does not suit its type and contents");
    }

    Failure unexpected(int id) {
        return Failure.ofParameter(badId, id, "this command does not take it, or not in this kind of structure");
    }
}
