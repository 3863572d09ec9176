package dev.detent.wire.settings;

import dev.detent.wire.Logbook;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicReference;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** A bean's place in the platform's MBean server, until it is closed. A failure of JMX is only logged. */
public final class Registration implements AutoCloseable {
    private static final Logbook LOG = Logbook.of(Registration.class);

    private final AtomicReference<@Nullable ObjectName> registered = new AtomicReference<>();

    /**
     * Registers {@code dev.detent:KEYS,name=NAME}. If that is taken, it adds {@code instance=2} or the next free
     * number.
     */
    public void register(Object bean, String keys, String name) {
        String objectName =
                "dev.detent:" + keys + ",name=" + (name.matches("[\\w.-]+") ? name : ObjectName.quote(name));
        try {
            int instance = 1;
            while (!tryToRegister(bean, new ObjectName(objectName + (instance == 1 ? "" : ",instance=" + instance)))) {
                instance++;
            }
        } catch (JMException | SecurityException e) {
            LOG.write("DET1103W", "JMX will not show " + objectName, e);
        }
    }

    @Override
    public void close() {
        ObjectName name = registered.getAndSet(null);
        try {
            if (name != null) {
                ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
            }
        } catch (JMException | SecurityException e) {
            LOG.write("DET1104W", "Could not remove " + name + " from JMX", e);
        }
    }

    private boolean tryToRegister(Object bean, ObjectName name) throws JMException {
        try {
            registered.set(ManagementFactory.getPlatformMBeanServer()
                    .registerMBean(bean, name)
                    .getObjectName());
            return true;
        } catch (InstanceAlreadyExistsException taken) {
            return false;
        }
    }
}
