package dev.detent.store.jdbc;

import dev.detent.store.IoTask;
import dev.detent.store.Lane;
import dev.detent.store.OwnerNotifier;
import dev.detent.store.jdbc.sql.Database;
import dev.detent.store.jdbc.sql.Session;
import dev.detent.wire.Daemons;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;

/** The threads and connections of one term, which all end with it. */
final class TermWorkers implements AutoCloseable {
    /** A thread with a connection of its own. */
    record Worker(Lane lane, Session session) {
        void submit(IoTask task) {
            lane.submit(task);
        }
    }

    private final Database database;
    private final OwnerNotifier owner;
    private final List<ExecutorService> threads = new ArrayList<>();
    private final List<Session> sessions = new ArrayList<>();

    TermWorkers(Database database, OwnerNotifier owner) {
        this.database = database;
        this.owner = owner;
    }

    /** Neither the thread nor the connection is made before it is needed. */
    Worker newWorker(String job) {
        ExecutorService thread = Daemons.worker("detent-jdbc-" + job);
        Session session = database.newSession();
        threads.add(thread);
        sessions.add(session);
        return new Worker(owner.lane(thread), session);
    }

    /** Never waits. It interrupts no thread either, since that would close the files of an embedded database. */
    @Override
    public void close() {
        sessions.forEach(Session::close);
        threads.forEach(ExecutorService::shutdown);
    }
}
