package dev.detent.admin.mqsc;

import dev.detent.wire.AdminCommand.Subject;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The objects that Detent has, under their MQSC names, and the verbs that each takes. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are immutable.
enum Noun {
    QLOCAL(Subject.QUEUE, "DEFINE ALTER DELETE DISPLAY CLEAR MOVE", "8006 8008 8007"),
    QALIAS(Subject.ALIAS, "DEFINE ALTER DELETE DISPLAY", "8006 8008 8007"),
    QMODEL(Subject.MODEL, "DEFINE ALTER DELETE DISPLAY", "8006 8008 8007"),
    QREMOTE(Subject.REMOTE, "DEFINE ALTER DELETE DISPLAY", "8006 8008 8007"),
    CHANNEL(Subject.CHANNEL, "DEFINE ALTER DELETE DISPLAY START STOP RESET RESOLVE", "8014 8016 8015"),
    CHSTATUS(Subject.CHANNEL_STATUS, "DISPLAY", ""),
    TOPIC(Subject.TOPIC, "DEFINE ALTER DELETE DISPLAY", "8690 8691 8692"),
    PROCESS(Subject.PROCESS, "DEFINE ALTER DELETE DISPLAY", "8010 8012 8011"),
    SUB(Subject.SUBSCRIPTION, "DEFINE ALTER DELETE DISPLAY", "8094 8098 8095"),
    QMGR(Subject.ENGINE, "ALTER DISPLAY PING REINSTATE RESUME STOP SUSPEND UPGRADE", "8005"),
    QUEUE(Subject.ANY_QUEUE, "DISPLAY", ""),
    QMSTATUS(Subject.ENGINE, "DISPLAY", ""),
    QSTATUS(Subject.QUEUE_STATUS, "DISPLAY", ""),
    QSTATS(Subject.QUEUE_STATUS, "RESET", ""),
    GETSTATS(Subject.QUEUE_STATISTICS, "DISPLAY RESET", ""),
    APSTATS(Subject.APPLICATION_STATISTICS, "DISPLAY RESET", ""),
    SELSTATS(Subject.SELECTOR_STATISTICS, "DISPLAY RESET", ""),
    TPSTATUS(Subject.TOPIC_STATUS, "DISPLAY", ""),
    SBSTATUS(Subject.SUBSCRIPTION_STATUS, "DISPLAY", ""),
    CONN(Subject.CONNECTION, "DISPLAY STOP", ""),
    INDOUBT(Subject.BRANCH, "DISPLAY RESOLVE", ""),
    AUTHREC(Subject.AUTHREC, "SET DELETE DISPLAY", ""),
    ENTAUTH(Subject.ENTAUTH, "DISPLAY", "");

    final Subject subject;
    final List<String> verbs;
    private final List<String> messageNumbers;

    /** @param messageNumbers those by which MQ confirms the first verbs */
    Noun(Subject subject, String verbs, String messageNumbers) {
        this.subject = subject;
        this.verbs = List.of(verbs.split(" "));
        this.messageNumbers = List.of(messageNumbers.split(" "));
    }

    static @Nullable Noun find(String verb, String name) {
        for (Noun noun : values()) {
            if (noun.name().equals(name) && noun.verbs.contains(verb)) {
                return noun;
            }
        }
        return null;
    }

    static @Nullable Noun of(Subject subject) {
        return Arrays.stream(values())
                .filter(noun -> noun.subject == subject)
                .findFirst()
                .orElse(null);
    }

    boolean hasName() {
        return subject != Subject.ENGINE && this != AUTHREC && this != ENTAUTH;
    }

    /** As in {@code AMQ8006I: Detent queue created.} */
    String confirmation(String verb, String done) {
        String label = switch (this) {
            case QLOCAL, QALIAS, QMODEL, QREMOTE -> "queue";
            case QMGR -> "queue manager";
            case TOPIC -> "topic";
            default -> subject.label();
        };
        return "AMQ" + messageNumbers.get(verbs.indexOf(verb)) + "I: Detent " + label + " " + done + ".";
    }
}
