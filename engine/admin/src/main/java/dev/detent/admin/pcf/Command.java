package dev.detent.admin.pcf;

import java.util.Arrays;

/** The commands that Detent has, under MQ's names less {@code MQCMD_}. */
enum Command {
    CHANGE_Q_MGR(1),
    INQUIRE_Q_MGR(2),
    CHANGE_PROCESS(3),
    COPY_PROCESS(4),
    CREATE_PROCESS(5),
    DELETE_PROCESS(6),
    INQUIRE_PROCESS(7),
    CHANGE_Q(8),
    CLEAR_Q(9),
    COPY_Q(10),
    CREATE_Q(11),
    DELETE_Q(12),
    INQUIRE_Q(13),
    RESET_Q_STATS(17),
    INQUIRE_Q_NAMES(18),
    INQUIRE_PROCESS_NAMES(19),
    ESCAPE(38),
    PING_Q_MGR(40),
    INQUIRE_Q_STATUS(41),
    REFRESH_SECURITY(78),
    INQUIRE_AUTH_RECS(87),
    INQUIRE_ENTITY_AUTH(88),
    DELETE_AUTH_REC(89),
    SET_AUTH_REC(90),
    INQUIRE_Q_MGR_STATUS(161),
    CHANGE_TOPIC(170),
    COPY_TOPIC(171),
    CREATE_TOPIC(172),
    DELETE_TOPIC(173),
    INQUIRE_TOPIC(174),
    INQUIRE_TOPIC_NAMES(175);

    private final int code;

    Command(int code) {
        this.code = code;
    }

    static Command of(int code) {
        return Arrays.stream(values())
                .filter(command -> command.code == code)
                .findFirst()
                .orElseThrow(() -> new Failure(Reason.CFH_COMMAND_ERROR, "Detent has no PCF command " + code));
    }
}
