package dev.detent.wire.admin;

import static dev.detent.wire.admin.Form.choice;
import static dev.detent.wire.admin.Form.flag;
import static dev.detent.wire.admin.Form.number;
import static dev.detent.wire.admin.Form.range;
import static dev.detent.wire.admin.Form.text;

import dev.detent.wire.Refusal;
import java.util.Map;

/** What an administrator can set, under IBM MQ's names where it has them. {@link Schema} says on which objects. */
@SuppressWarnings("ImmutableEnumChecker") // A form's list of words is immutable.
public enum Attribute {
    DESCR(text(256), "", "A description."),

    MAXDEPTH(number(0, "NOLIMIT"), "NOLIMIT", "The most messages, counting uncommitted sends."),
    MAXMSGL(number(0, "NOLIMIT"), "NOLIMIT", "The most bytes in a message's body and properties."),
    PUT(choice("ENABLED", "DISABLED"), "ENABLED", "Whether messages may be sent."),
    GET(choice("ENABLED", "DISABLED"), "ENABLED", "Whether messages may be received or browsed."),
    SHARE(flag(), "YES", "Whether there may be more than one consumer."),
    DEFSOPT(choice("SHARED", "EXCL"), "SHARED", "`EXCL` allows one consumer, as `NOSHARE` does."),
    MSGDLVSQ(choice("PRIORITY", "FIFO"), "PRIORITY", "Whether higher priorities go first."),
    STRICTORD(choice("YES", "NO"), "NO", "One consumer at a time, and no message passes one that is to be retried."),
    BOTHRESH(number(0), "10", "The failures after which a message is dead-lettered. 0 keeps trying."),
    BOQNAME(Form.name(), "", "Where it then goes. If blank, to the engine's `DEADQ`."),
    USAGE(choice("NORMAL", "XMITQ"), "NORMAL", "`XMITQ` marks a [transmission queue](links.md)."),

    CAPEXPRY(number(1, "NOLIMIT", "ASPARENT"), "NOLIMIT", "The longest lifetime, in tenths of a second."),
    EXPQNAME(Form.name(), "", "Where expired messages go. If blank, they are discarded."),

    TRIGGER(flag(), "NO", "Whether arrivals cause trigger messages."),
    TRIGTYPE(choice("FIRST", "EVERY", "DEPTH", "NONE"), "FIRST", "Which arrivals do."),
    TRIGDPTH(number(1), "1", "The depth for `TRIGTYPE(DEPTH)`."),
    TRIGMPRI(range(0, 9), "0", "The lowest priority that counts for a trigger."),
    TRIGDATA(text(64), "", "Text for the trigger message."),
    INITQ(Form.name(), "", "Where trigger messages go."),
    PROCESS(Form.name(), "", "The process that they ask for."),

    QDEPTHHI(range(0, 100), "80", "The depth of a high event, as a percentage of `MAXDEPTH`."),
    QDEPTHLO(range(0, 100), "20", "The depth of a low event, likewise."),
    QDPHIEV(choice("ENABLED", "DISABLED"), "DISABLED", "Whether the high event is armed."),
    QDPLOEV(choice("ENABLED", "DISABLED"), "DISABLED", "Whether the low event is armed."),
    QDPMAXEV(choice("ENABLED", "DISABLED"), "ENABLED", "Whether the full event is armed."),
    QSVCINT(number(0), "999999999", "The service interval, in milliseconds."),
    QSVCIEV(choice("NONE", "HIGH", "OK"), "NONE", "Which service interval event is armed."),

    TARGET(Form.name(), "", "The local queue or topic object that an alias stands for."),
    TARGTYPE(choice("QUEUE", "TOPIC"), "QUEUE", "Which of the two that is."),

    TOPICSTR(Form.name(), "", "The topic's name, as applications use it."),
    PUB(choice("ASPARENT", "ENABLED", "DISABLED"), "ASPARENT", "Whether messages may be published."),
    SUB(choice("ASPARENT", "ENABLED", "DISABLED"), "ASPARENT", "Whether applications may subscribe."),
    DURSUB(choice("ASPARENT", "YES", "NO"), "ASPARENT", "Whether they may subscribe durably."),
    PUBSCOPE(choice("ASPARENT", "QMGR", "ALL"), "ASPARENT", "`QMGR` keeps publications from crossing links."),
    SUBSCOPE(choice("ASPARENT", "QMGR", "ALL"), "ASPARENT", "`QMGR` keeps other engines' publications out."),
    RETAGE(number(1, "NONE"), "NONE", "For how many seconds publications to it and below it are retained."),
    RETSIZE(range(1, 1_000_000_000_000_000L, "NONE"), "NONE", "How many bytes of them are retained."),

    TOPICOBJ(Form.name(), "", "A topic object, whose `TOPICSTR` comes before the subscription's own."),
    DEST(Form.name(), "", "The queue that gets the publications. If blank, they wait for a durable subscriber."),
    SELECTOR(text(65_536), "", "A message selector."),
    CLIENTID(Form.name(), "", "The client ID under which a subscription has its name."),
    SHARED(choice("YES", "NO"), "YES", "Whether subscribers use `createSharedDurableConsumer`."),
    NOLOCAL(choice("YES", "NO"), "NO", "Whether that client ID's own publications are left out."),

    SUBUSER(Form.name(), "", "The user who owns a subscription. If blank, the first who reads it."),
    VARUSER(choice("FIXED", "ANY"), "FIXED", "`ANY` lets every user who may subscribe to its topic use it."),
    APPLICID(text(256), "", "The name of a program on the trigger monitor's allow-list."),
    ENVRDATA(text(128), "", "Text for the trigger message."),
    USERDATA(text(128), "", "Text for the trigger message."),

    DEADQ(Form.name(), "", "The dead-letter queue. If blank, `SYSTEM.DEAD.LETTER.QUEUE`."),
    TRIGINT(number(0), "999999999", "The milliseconds after which `TRIGTYPE(FIRST)` may fire again."),
    PERFMEV(choice("ENABLED", "DISABLED"), "DISABLED", "Whether depth and service interval events are raised."),
    DEFXMITQ(Form.name(), "", "The transmission queue for engines that have none of their own."),
    RNAME(Form.name(), "", "The queue's name on its engine. If blank, the definition stands for a whole engine."),
    RQMNAME(Form.name(), "", "The name of that engine. If blank, this one."),
    XMITQ(Form.name(), "", "The transmission queue. If a remote queue's is blank, the one that leads to `RQMNAME`."),
    CHLTYPE(choice("SDR", "RCVR"), "", "Whether a channel sends or receives."),
    CONNAME(text(2048), "", "Where a sender connects: `HOST(PORT)`, or several with commas."),
    USERID(Form.name(), "", "As whom a sender logs in, or the only user whom a receiver admits."),
    MCAUSER(Form.name(), "", "With whose rights a receiver sends. If blank, with those of the sender's login."),
    SSLCIPH(text(64), "", "If set, the channel [needs TLS](tls.md#links). `ANY`, or a version or cipher suite."),
    SSLPEER(text(1024), "", "What the subject of the other end's certificate must match. It too makes TLS necessary."),
    SSLCAUTH(
            choice("REQUIRED", "OPTIONAL"),
            "REQUIRED",
            "Whether a receiver that needs TLS needs the sender's certificate."),
    BATCHSZ(range(1, 9999), "50", "The most messages in a batch. The lower end's value holds."),
    BATCHINT(number(0), "0", "The milliseconds for which a sender keeps a batch open for more messages."),
    BATCHHB(
            range(0, 999_999),
            "0",
            "The milliseconds of silence after which a sender probes before a batch. 0 is off."),
    HBINT(
            range(0, 999_999),
            "300",
            "The seconds of silence before a heartbeat. The higher end's value holds. 0 is off."),
    MRRTY(number(0), "10", "A receiver waits this many times `MRTMR` for a full or inhibited queue."),
    MRTMR(number(0), "1000", "The milliseconds of each of those waits."),
    USEDLQ(
            choice("YES", "NO"),
            "YES",
            "Whether a receiver dead-letters what it cannot deliver. If not, the link waits.");

    private final Form form;
    private final String usualValue;
    private final String meaning;

    Attribute(Form form, String usualValue, String meaning) {
        this.form = form;
        this.usualValue = usualValue;
        this.meaning = meaning;
    }

    public Form form() {
        return form;
    }

    public String meaning() {
        return meaning;
    }

    /** Returns the value as it is stored and shown, or refuses it. */
    public String checked(String value) {
        String canonical = form.canonical(value);
        if (canonical == null) {
            throw new Refusal(Refusal.Code.INVALID_REQUEST, this + " must be " + form.describe());
        }
        return canonical;
    }

    /** The value among an object's stored attributes, which leave out those that have their usual value. */
    public String in(Map<String, String> attributes) {
        return attributes.getOrDefault(name(), usualValue);
    }

    /** The value as a number, with {@code otherwise} for a word such as {@code NOLIMIT}. */
    public long numberIn(Map<String, String> attributes, long otherwise) {
        String value = in(attributes);
        return form.words().contains(value) ? otherwise : Long.parseLong(value);
    }

    /** Whether the value is {@code YES} or {@code ENABLED}. */
    public boolean isOnIn(Map<String, String> attributes) {
        String value = in(attributes);
        return value.equals(Form.YES) || value.equals("ENABLED");
    }
}
