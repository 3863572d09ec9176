package dev.detent.admin.pcf;

import dev.detent.wire.AdminCommand.Subject;

/** What a command is about, with the numbers of the parameters that name it and choose its attributes. */
enum Kind {
    QUEUE(Subject.ANY_QUEUE, 2016, 1002, 3001, 3002, 3011),
    TOPIC(Subject.TOPIC, 2092, 1269, 3150, 3149, 3151),
    PROCESS(Subject.PROCESS, 2012, 1003, 3003, 3004, 3012),
    ENGINE(Subject.ENGINE, 2015, 1001),
    ENGINE_STATUS(Subject.ENGINE, 2015, 1229),
    STATUS(Subject.QUEUE_STATUS, 2016, 1026),
    HANDLE(Subject.QUEUE_HANDLE, 2016, 1026),
    RESET(Subject.QUEUE_STATUS, 2016, 0);

    final Subject subject;
    final int nameId;
    final int selectorsId;
    final int copyFromId;
    final int copyToId;
    final int namesId;

    Kind(Subject subject, int nameId, int selectorsId) {
        this(subject, nameId, selectorsId, 0, 0, 0);
    }

    Kind(Subject subject, int nameId, int selectorsId, int copyFromId, int copyToId, int namesId) {
        this.subject = subject;
        this.nameId = nameId;
        this.selectorsId = selectorsId;
        this.copyFromId = copyFromId;
        this.copyToId = copyToId;
        this.namesId = namesId;
    }
}
