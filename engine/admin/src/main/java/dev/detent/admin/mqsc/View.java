package dev.detent.admin.mqsc;

import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Figure;
import dev.detent.wire.admin.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one form of {@code DISPLAY} shows, under MQSC's names.
 *
 * @param identity shown first, and always
 * @param summary shown for a generic name, if nothing is asked for
 * @param others the rest that can be asked for
 * @param attributes those among them that an administrator sets
 */
record View(
        String heading, List<String> identity, List<String> summary, List<String> others, List<Attribute> attributes) {
    private static final String DATES = "CRDATE CRTIME ALTDATE ALTTIME";
    private static final String COUNTS = "HELD SETASIDE ENQUEUED ACKNOWLEDGED EXPIRED DEADLETTERED MOVED CLEARED";
    private static final String CLIENT = "APPLTAG CLIENTID USERID CONNAME";
    private static final String CONNECTION =
            CLIENT + " CONNDATE CONNTIME SESSIONS CONSUMERS TEMPORARIES HBINT HBTIMEOUT";
    private static final String SUBSCRIPTION = "DURABLE NUMMSGS LMSGDATE LMSGTIME CURDEPTH IPPROCS MSGAGE " + COUNTS;
    private static final String TOPIC_STATUS_HEADING = "AMQ8754I: Display topic status details.";
    private static final String QUEUE_HEADING = "AMQ8409I: Display Queue details.";
    private static final String STATUS_HEADING = "AMQ8450I: Display queue status details.";
    private static final String CONNECTION_HEADING = "AMQ8276I: Display Connection details.";
    private static final String LOCAL = DATES + " DEFTYPE CURDEPTH IPPROCS OPPROCS";

    static final View QUEUE_HANDLES = of(STATUS_HEADING, "QUEUE TYPE", "CONN", CLIENT + " SELECTOR HELD");
    static final View TOPIC_SUBSCRIPTIONS = of(TOPIC_STATUS_HEADING, "TOPICSTR SUB", "CLIENTID", SUBSCRIPTION);
    static final View CONNECTION_HANDLES =
            of(CONNECTION_HEADING, "CONN TYPE", "OBJNAME", CONNECTION + " OBJTYPE SELECTOR HELD");

    static View of(Noun noun) {
        return switch (noun) {
            case QUEUE -> of(QUEUE_HEADING, "QUEUE TYPE", "", LOCAL, Subject.QUEUE, Subject.ALIAS, Subject.REMOTE);
            case QLOCAL -> of(QUEUE_HEADING, "QUEUE TYPE", "", LOCAL, noun.subject);
            case CHANNEL -> of("AMQ8414I: Display Channel details.", "CHANNEL CHLTYPE", "", DATES, noun.subject);
            case CHSTATUS ->
                of(
                        "AMQ8417I: Display Channel Status details.",
                        "CHANNEL CHLTYPE",
                        "STATUS CONNAME RQMNAME XMITQ",
                        "STATUSAGE XQMSGSA INDOUBT CURMSGS CURSEQNO LSTSEQNO MSGS BYTES BATCHES DEADLETTERED BATCHSZ HBINT"
                                + " ENGINES SUBCOUNT OUTOFSTEP LASTERROR");
            case QALIAS, QMODEL, QREMOTE -> of(QUEUE_HEADING, "QUEUE TYPE", "", DATES, noun.subject);
            case TOPIC -> of("AMQ8633I: Display topic details.", "TOPIC TYPE", "", DATES, noun.subject);
            case PROCESS -> of("AMQ8407I: Display Process details.", "PROCESS", "", DATES, noun.subject);
            case SUB ->
                of("AMQ8096I: Detent subscription inquired.", "SUB", "CLIENTID", DATES + " DURABLE", noun.subject);
            case QMGR -> of("AMQ8408I: Display Queue Manager details.", "QMNAME", "", DATES, noun.subject);
            case QMSTATUS ->
                of(
                        "AMQ8705I: Display Queue Manager Status Details.",
                        "QMNAME STATUS",
                        "",
                        "CONNS STORE EPOCH UPTIME QUEUES SUBSCRIPTIONS MESSAGES INDOUBT DISKFULL DISCARDED DROPPEDEVENTS"
                                + " CLOCKSTEPS DOUBTEDTIME SETASIDE CERTEXPIRY CERTLEFT FORMAT MAXFORMAT");
            case QSTATUS, QSTATS ->
                of(
                        STATUS_HEADING,
                        "QUEUE TYPE",
                        "CURDEPTH",
                        "IPPROCS OPPROCS UNCOM DELAYED MSGAGE QTIME LPUTDATE LPUTTIME LGETDATE LGETTIME TEMPORARY "
                                + COUNTS);
            case TPSTATUS ->
                of(
                        TOPIC_STATUS_HEADING,
                        "TOPICSTR",
                        "ADMIN SUBCOUNT",
                        "PUB SUB DURSUB CAPEXPRY RETMSGS RETBYTES RETDROPPED MSGAGE");
            case SBSTATUS ->
                of("AMQ8099I: Detent subscription status inquired.", "SUB", "CLIENTID", "TOPICSTR " + SUBSCRIPTION);
            case GETSTATS -> statistics("QUEUE", "OLDAGE OLDLIFE OLDCORREL");
            case APSTATS -> statistics("APPLTAG", "CONNS");
            case SELSTATS -> statistics("QUEUE APPLTAG SELECTOR", "IPPROCS");
            case CONN -> of(CONNECTION_HEADING, "CONN TYPE", "", CONNECTION);
            case AUTHREC ->
                of("AMQ8864I: Display authority record details.", "PROFILE ENTITY ENTTYPE OBJTYPE", "AUTHLIST", "");
            case ENTAUTH ->
                of("AMQ8866I: Display entity authority details.", "OBJNAME ENTITY ENTTYPE OBJTYPE", "AUTHLIST", "");
            case INDOUBT ->
                of(
                        "DTN0010I: Display in-doubt transaction details.",
                        "XID",
                        "STATE ORIGIN AGE SENT RECEIVED",
                        "USERID");
        };
    }

    List<String> keys() {
        List<String> keys = new ArrayList<>(identity);
        keys.addAll(summary);
        keys.addAll(others);
        return keys;
    }

    private static View statistics(String identity, String others) {
        List<String> rest = new ArrayList<>(words(others + " MAXWAIT"));
        for (Figure figure : Figure.values()) {
            rest.add(figure.name());
            rest.add(figure.recent());
        }
        List<String> summary = words("GETS VALIDGETS EXAMINED");
        rest.removeAll(summary);
        return new View("DTN0020I: Display statistics details.", words(identity), summary, rest, List.of());
    }

    private static View of(String heading, String identity, String summary, String others, Subject... defined) {
        List<String> rest = new ArrayList<>(words(others));
        List<Attribute> attributes = Stream.of(defined)
                .flatMap(subject -> Schema.attributesOf(subject).stream())
                .toList();
        attributes.forEach(attribute -> rest.add(attribute.name()));
        return new View(heading, words(identity), words(summary), rest, attributes);
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" "));
    }
}
