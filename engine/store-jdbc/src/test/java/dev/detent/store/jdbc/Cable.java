package dev.detent.store.jdbc;

import dev.detent.store.jdbc.sql.ConnectionSource;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** One member's way to any database, which a test can break at chosen statements. */
final class Cable implements ConnectionSource {
    /** Stands between the store and a prepared statement's execution. */
    interface Fault {
        Object around(String sql, Execution execution) throws Throwable;
    }

    interface Execution {
        Object proceed() throws Throwable;
    }

    final AtomicInteger refusals = new AtomicInteger();

    volatile Fault fault = (sql, execution) -> execution.proceed();

    private final ConnectionSource real;
    private final AtomicInteger cuts = new AtomicInteger();
    private final AtomicReference<String> replyToLose = new AtomicReference<>();
    private volatile boolean cut;

    Cable(ConnectionSource real) {
        this.real = real;
    }

    /** Breaks every connection, and refuses new ones. */
    void cut() {
        cut = true;
        cuts.incrementAndGet();
    }

    boolean isCut() {
        return cut;
    }

    void mend() {
        cut = false;
    }

    /** The next statement that matches is committed, and then fails. */
    void loseReplyTo(String pattern) {
        replyToLose.set(pattern);
    }

    boolean hasReplyToLose() {
        return replyToLose.get() != null;
    }

    SQLException broken() {
        refusals.incrementAndGet();
        return new SQLException("The cable is cut", "08006");
    }

    @Override
    public Connection connect() throws SQLException, IOException {
        int born = cuts.get();
        if (cut) {
            throw broken();
        }
        Connection connection = real.connect();
        return proxy(Connection.class, (unused, method, arguments) -> {
            Object result = invoke(connection, method, arguments);
            return result instanceof PreparedStatement statement
                    ? watch(statement, (String) arguments[0], born)
                    : result;
        });
    }

    private PreparedStatement watch(PreparedStatement statement, String sql, int born) {
        return proxy(PreparedStatement.class, (unused, method, arguments) -> {
            if (!method.getName().startsWith("execute")) {
                return invoke(statement, method, arguments);
            }
            if (cuts.get() != born) {
                throw broken();
            }
            Object result = fault.around(sql, () -> invoke(statement, method, arguments));
            String pattern = replyToLose.get();
            if (pattern != null && sql.matches(pattern) && replyToLose.compareAndSet(pattern, null)) {
                throw broken();
            }
            return result;
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(Cable.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static Object invoke(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    @Override
    public String scrub(String message) {
        return real.scrub(message);
    }
}
