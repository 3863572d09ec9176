package dev.detent.it.recovery;

import dev.detent.jms.destination.DetentQueue;
import jakarta.jms.Queue;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.h2.jdbcx.JdbcDataSource;

/**
 * A global transaction that receives a message, inserts a row and sends a message, and stands at one step for a kill.
 * Each has queues and a database of its own.
 */
record Transfer(Step step, boolean queueFirst) {
    /** In order of time. The decision to commit is logged between the last prepare and the first commit. */
    enum Step {
        BEFORE_END_1,
        BEFORE_PREPARE_1,
        BEFORE_PREPARE_2,
        AFTER_PREPARE_2,
        BEFORE_COMMIT_1,
        BEFORE_COMMIT_2,
        AFTER_COMMIT_2
    }

    static final List<Transfer> ALL = Arrays.stream(Step.values())
            .flatMap(step -> Stream.of(new Transfer(step, true), new Transfer(step, false)))
            .toList();

    String name() {
        return step + (queueFirst ? "_queue" : "_database") + "_first";
    }

    Queue in() {
        return new DetentQueue(name() + ".in");
    }

    Queue out() {
        return new DetentQueue(name() + ".out");
    }

    JdbcDataSource database(Path folder) {
        JdbcDataSource source = new JdbcDataSource();
        // By default H2 writes a commit some time after confirming it.
        source.setURL("jdbc:h2:file:" + folder.resolve(name()) + ";WRITE_DELAY=0");
        return source;
    }

    boolean isDecided() {
        return step.compareTo(Step.BEFORE_COMMIT_1) >= 0;
    }

    boolean isPreparedInEngine() {
        return step.compareTo(queueFirst ? Step.BEFORE_PREPARE_2 : Step.AFTER_PREPARE_2) >= 0;
    }
}
