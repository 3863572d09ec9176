package dev.detent.wire.settings;

import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Shows settings in the platform's MBean server, until it is closed. A failure of JMX is only logged. */
public final class SettingsBean implements SettingsMXBean, AutoCloseable {
    private static final System.Logger LOG = System.getLogger(SettingsBean.class.getName());

    private final Supplier<List<Effective>> settings;
    private final AtomicReference<@Nullable ObjectName> registered = new AtomicReference<>();

    private SettingsBean(Supplier<List<Effective>> settings) {
        this.settings = settings;
    }

    /**
     * Registers {@code dev.detent:type=Settings,owner=OWNER,name=NAME}. If that is taken, it adds {@code instance=2} or
     * the next free number.
     *
     * @param owner "engine" or "adapter"
     */
    public static SettingsBean register(String owner, String name, Supplier<List<Effective>> settings) {
        SettingsBean bean = new SettingsBean(settings);
        String objectName = "dev.detent:type=Settings,owner=" + owner + ",name="
                + (name.matches("[\\w.-]+") ? name : ObjectName.quote(name));
        try {
            int instance = 1;
            while (!bean.tryToRegister(new ObjectName(objectName + (instance == 1 ? "" : ",instance=" + instance)))) {
                instance++;
            }
        } catch (JMException | SecurityException e) {
            LOG.log(Level.WARNING, "JMX will not show the settings", e);
        }
        return bean;
    }

    @Override
    public Map<String, String> getValues() {
        return byName(Effective::value);
    }

    @Override
    public Map<String, String> getSources() {
        return byName(setting -> setting.origin().toString());
    }

    @Override
    public void close() {
        ObjectName name = registered.getAndSet(null);
        try {
            if (name != null) {
                ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
            }
        } catch (JMException | SecurityException e) {
            LOG.log(Level.WARNING, "Could not remove " + name + " from JMX", e);
        }
    }

    private boolean tryToRegister(ObjectName name) throws JMException {
        try {
            registered.set(ManagementFactory.getPlatformMBeanServer()
                    .registerMBean(this, name)
                    .getObjectName());
            return true;
        } catch (InstanceAlreadyExistsException taken) {
            return false;
        }
    }

    private Map<String, String> byName(Function<Effective, String> part) {
        Map<String, String> parts = new LinkedHashMap<>();
        settings.get().forEach(setting -> parts.put(setting.name(), part.apply(setting)));
        return parts;
    }
}
