package dev.detent.it.compare;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A session, and the work that it has not yet settled. */
final class Worker {
    /** Providers differ in what they do with a message that keeps failing. */
    private static final int MAX_DELIVERIES = 3;

    final Connection connection;
    final Session session;
    final int mode;

    private final String name;
    private final Set<Source> holds = new HashSet<>();
    private final List<Runnable> onCommit = new ArrayList<>();
    private Message last;
    private boolean mustSucceed;

    Worker(String name, Connection connection, int mode) throws JMSException {
        this.name = name;
        this.connection = connection;
        this.mode = mode;
        session = connection.createSession(mode);
    }

    boolean isTransacted() {
        return mode == Session.SESSION_TRANSACTED;
    }

    boolean settlesByHand() {
        return isTransacted() || mode == Session.CLIENT_ACKNOWLEDGE;
    }

    boolean mayFail() {
        return !mustSucceed;
    }

    boolean holds(Source source) {
        return holds.contains(source);
    }

    boolean hasUncommittedSends() {
        return !onCommit.isEmpty();
    }

    void sent(Runnable whenVisible) {
        if (isTransacted()) {
            onCommit.add(whenVisible);
        } else {
            whenVisible.run();
        }
    }

    void received(Source source, Message message, int deliveries) {
        if (settlesByHand()) {
            holds.add(source);
            last = message;
            mustSucceed |= deliveries >= MAX_DELIVERIES;
        }
    }

    void succeed() throws JMSException {
        if (isTransacted()) {
            session.commit();
        } else if (last != null) {
            last.acknowledge();
        }
        onCommit.forEach(Runnable::run);
        forget();
    }

    void fail() throws JMSException {
        if (isTransacted()) {
            session.rollback();
        } else {
            session.recover();
        }
        release();
    }

    void close() throws JMSException {
        session.close();
        release();
    }

    private void release() {
        holds.forEach(Source::regained);
        forget();
    }

    private void forget() {
        holds.clear();
        onCommit.clear();
        last = null;
        mustSucceed = false;
    }

    @Override
    public String toString() {
        return name;
    }
}
