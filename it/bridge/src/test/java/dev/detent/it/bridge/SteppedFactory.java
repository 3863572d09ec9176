package dev.detent.it.bridge;

import jakarta.jms.JMSException;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAResource;
import org.apache.activemq.artemis.jms.client.ActiveMQXAConnectionFactory;

/**
 * Artemis's factory, in the bridge's process. If the file {@link #TRAP} names a step such as "after prepare", the third
 * thread to come there renames it to {@link #STANDING}, and waits until that is deleted.
 */
public class SteppedFactory extends ActiveMQXAConnectionFactory {
    static final String TRAP = "trap";
    static final String STANDING = "standing";
    private static final long serialVersionUID = 1L;
    private static final AtomicInteger PASSED = new AtomicInteger();

    @Override
    public XAConnection createXAConnection() throws JMSException {
        return (XAConnection) watched(XAConnection.class, super.createXAConnection());
    }

    private static Object watched(Class<?> type, Object real) {
        return Proxy.newProxyInstance(
                SteppedFactory.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, args) -> {
                    try {
                        reach(type, "before " + method.getName());
                        Object result = method.invoke(real, args);
                        reach(type, "after " + method.getName());
                        Class<?> returned = method.getReturnType();
                        return returned == XASession.class || returned == XAResource.class
                                ? watched(returned, result)
                                : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    private static synchronized void reach(Class<?> type, String step) throws IOException, InterruptedException {
        Path trap = Path.of(TRAP);
        if (type == XAResource.class
                && Files.exists(trap)
                && Files.readString(trap).equals(step)
                && PASSED.incrementAndGet() % 3 == 0) {
            Path standing = Files.move(trap, Path.of(STANDING));
            while (Files.exists(standing)) {
                Thread.sleep(5);
            }
        }
    }
}
