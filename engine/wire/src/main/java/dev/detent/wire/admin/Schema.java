package dev.detent.wire.admin;

import static dev.detent.wire.admin.Attribute.APPLICID;
import static dev.detent.wire.admin.Attribute.BATCHHB;
import static dev.detent.wire.admin.Attribute.BATCHINT;
import static dev.detent.wire.admin.Attribute.BATCHSZ;
import static dev.detent.wire.admin.Attribute.CAPEXPRY;
import static dev.detent.wire.admin.Attribute.CHLTYPE;
import static dev.detent.wire.admin.Attribute.CLIENTID;
import static dev.detent.wire.admin.Attribute.CONNAME;
import static dev.detent.wire.admin.Attribute.DEADQ;
import static dev.detent.wire.admin.Attribute.DEFXMITQ;
import static dev.detent.wire.admin.Attribute.DESCR;
import static dev.detent.wire.admin.Attribute.DEST;
import static dev.detent.wire.admin.Attribute.DURSUB;
import static dev.detent.wire.admin.Attribute.ENVRDATA;
import static dev.detent.wire.admin.Attribute.GET;
import static dev.detent.wire.admin.Attribute.HBINT;
import static dev.detent.wire.admin.Attribute.MAXMSGL;
import static dev.detent.wire.admin.Attribute.MCAUSER;
import static dev.detent.wire.admin.Attribute.MRRTY;
import static dev.detent.wire.admin.Attribute.MRTMR;
import static dev.detent.wire.admin.Attribute.NOLOCAL;
import static dev.detent.wire.admin.Attribute.PERFMEV;
import static dev.detent.wire.admin.Attribute.PUB;
import static dev.detent.wire.admin.Attribute.PUBSCOPE;
import static dev.detent.wire.admin.Attribute.PUT;
import static dev.detent.wire.admin.Attribute.QSVCIEV;
import static dev.detent.wire.admin.Attribute.RETAGE;
import static dev.detent.wire.admin.Attribute.RETSIZE;
import static dev.detent.wire.admin.Attribute.RNAME;
import static dev.detent.wire.admin.Attribute.RQMNAME;
import static dev.detent.wire.admin.Attribute.SELECTOR;
import static dev.detent.wire.admin.Attribute.SHARED;
import static dev.detent.wire.admin.Attribute.SSLCAUTH;
import static dev.detent.wire.admin.Attribute.SSLCIPH;
import static dev.detent.wire.admin.Attribute.SSLPEER;
import static dev.detent.wire.admin.Attribute.SUB;
import static dev.detent.wire.admin.Attribute.SUBSCOPE;
import static dev.detent.wire.admin.Attribute.SUBUSER;
import static dev.detent.wire.admin.Attribute.TARGET;
import static dev.detent.wire.admin.Attribute.TARGTYPE;
import static dev.detent.wire.admin.Attribute.TOPICOBJ;
import static dev.detent.wire.admin.Attribute.TOPICSTR;
import static dev.detent.wire.admin.Attribute.TRIGINT;
import static dev.detent.wire.admin.Attribute.USEDLQ;
import static dev.detent.wire.admin.Attribute.USERDATA;
import static dev.detent.wire.admin.Attribute.USERID;
import static dev.detent.wire.admin.Attribute.VARUSER;
import static dev.detent.wire.admin.Attribute.XMITQ;

import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Refusal;
import dev.detent.wire.link.ChannelTls;
import dev.detent.wire.link.ConnectionName;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which attributes each kind of object has. */
public final class Schema {
    /** MQ's older way to set {@code CAPEXPRY}. A command may carry it, and it is stored as that. */
    public static final String CUSTOM = "CUSTOM";

    public static final String AS_PARENT = "ASPARENT";

    /** The {@code CHLTYPE} of a sender. */
    public static final String SENDER = "SDR";

    private static final Pattern CUSTOM_CAP = Pattern.compile("(?i)\\s*CAPEXPRY\\s*\\(([^()]*)\\)\\s*");

    private static final List<Attribute> OF_QUEUE = List.copyOf(EnumSet.range(DESCR, QSVCIEV));
    private static final List<Attribute> OF_SENDER = List.of(
            CHLTYPE, DESCR, CONNAME, XMITQ, USERID, SSLCIPH, SSLPEER, BATCHSZ, BATCHINT, BATCHHB, HBINT, MAXMSGL);
    private static final List<Attribute> OF_RECEIVER = List.of(
            CHLTYPE, DESCR, USERID, MCAUSER, SSLCIPH, SSLPEER, SSLCAUTH, BATCHSZ, HBINT, MAXMSGL, MRRTY, MRTMR, USEDLQ);
    private static final Map<Subject, List<Attribute>> BY_SUBJECT = Map.of(
            Subject.ENGINE,
            List.of(DESCR, DEADQ, MAXMSGL, TRIGINT, PERFMEV, DEFXMITQ),
            Subject.REMOTE,
            List.of(DESCR, RNAME, RQMNAME, XMITQ, PUT, CAPEXPRY),
            Subject.CHANNEL,
            Stream.concat(OF_SENDER.stream(), OF_RECEIVER.stream()).distinct().toList(),
            Subject.QUEUE,
            OF_QUEUE,
            Subject.MODEL,
            OF_QUEUE,
            Subject.ALIAS,
            List.of(DESCR, TARGET, TARGTYPE, PUT, GET, CAPEXPRY),
            Subject.TOPIC,
            List.of(DESCR, TOPICSTR, PUB, SUB, DURSUB, PUBSCOPE, SUBSCOPE, CAPEXPRY, RETAGE, RETSIZE),
            Subject.SUBSCRIPTION,
            List.of(TOPICOBJ, TOPICSTR, DEST, SELECTOR, CLIENTID, SHARED, NOLOCAL, SUBUSER, VARUSER),
            Subject.PROCESS,
            List.of(DESCR, APPLICID, ENVRDATA, USERDATA));

    private Schema() {}

    /** Empty for a subject that has none to set. */
    public static List<Attribute> attributesOf(Subject subject) {
        return BY_SUBJECT.getOrDefault(subject, List.of());
    }

    /** Those of one object, since a channel has only those of its type. */
    public static List<Attribute> attributesOf(Subject subject, Map<String, String> object) {
        if (subject != Subject.CHANNEL) {
            return attributesOf(subject);
        }
        return CHLTYPE.in(object).equals(SENDER) ? OF_SENDER : OF_RECEIVER;
    }

    /** Checks what a command would set, and returns it as it is stored and shown. */
    public static Map<String, String> checked(Subject subject, Map<String, String> given) {
        Map<String, String> checked = new TreeMap<>();
        given.forEach((name, value) -> {
            if (!name.equals(CUSTOM)) {
                checked.put(name, find(subject, name).checked(value));
            }
        });
        String custom = given.get(CUSTOM);
        if (custom != null && !custom.isBlank()) {
            String cap = find(subject, CAPEXPRY.name()).checked(capIn(custom));
            // MQ's dump of an older queue has its cap in CUSTOM, beside the attribute's default.
            String other = checked.put(CAPEXPRY.name(), cap);
            if (other != null && !other.equals(cap) && !CAPEXPRY.form().words().contains(other)) {
                throw invalid("CAPEXPRY and CUSTOM give different caps: keep one of the two");
            }
        }
        if (subject != Subject.TOPIC && CAPEXPRY.in(checked).equals(AS_PARENT)) {
            throw invalid("Only a topic can have CAPEXPRY(ASPARENT)");
        }
        if (!CONNAME.in(checked).isEmpty()) {
            ConnectionName.listIn(CONNAME.in(checked));
        }
        ChannelTls.of(checked);
        return checked;
    }

    private static String capIn(String custom) {
        Matcher cap = CUSTOM_CAP.matcher(custom);
        if (!cap.matches()) {
            throw invalid("CUSTOM must be blank, or have the form CAPEXPRY(600)");
        }
        return cap.group(1);
    }

    private static Attribute find(Subject subject, String name) {
        for (Attribute attribute : attributesOf(subject)) {
            if (attribute.name().equals(name)) {
                return attribute;
            }
        }
        throw invalid("The " + subject.label() + " has no attribute " + name.replaceAll("\\p{Cc}", "?") + ". It has "
                + attributesOf(subject));
    }

    private static Refusal invalid(String reason) {
        return new Refusal(Refusal.Code.INVALID_REQUEST, reason);
    }
}
