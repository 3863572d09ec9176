package dev.detent.wire.settings;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Shows settings in the platform's MBean server, until it is closed. */
public final class SettingsBean implements SettingsMXBean, AutoCloseable {
    private final Supplier<List<Effective>> settings;
    private final Registration registration = new Registration();

    private SettingsBean(Supplier<List<Effective>> settings) {
        this.settings = settings;
    }

    /**
     * Registers {@code dev.detent:type=Settings,owner=OWNER,name=NAME}, as {@link Registration} says.
     *
     * @param owner "engine" or "adapter"
     */
    public static SettingsBean register(String owner, String name, Supplier<List<Effective>> settings) {
        SettingsBean bean = new SettingsBean(settings);
        bean.registration.register(bean, "type=Settings,owner=" + owner, name);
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
        registration.close();
    }

    private Map<String, String> byName(Function<Effective, String> part) {
        Map<String, String> parts = new LinkedHashMap<>();
        settings.get().forEach(setting -> parts.put(setting.name(), part.apply(setting)));
        return parts;
    }
}
