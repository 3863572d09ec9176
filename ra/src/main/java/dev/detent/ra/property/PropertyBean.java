package dev.detent.ra.property;

import dev.detent.wire.settings.Registry;
import jakarta.resource.spi.InvalidPropertyException;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps properties as a server set them. They are checked together and later, because a server may answer a setter's
 * exception by going on without the property. Two beans of one class are equal if their properties are.
 */
public abstract class PropertyBean implements Serializable {
    private static final long serialVersionUID = 1L;

    private final BeanKind bean;
    private final ConcurrentSkipListMap<String, String> given = new ConcurrentSkipListMap<>();

    PropertyBean(BeanKind bean) {
        this.bean = bean;
    }

    /** Reads the properties by the table. The exception names each that is refused or has a wrong value. */
    public final Values check() throws InvalidPropertyException {
        PropertyBean adapter = parent();
        if (adapter == null) {
            return new Values(bean, given);
        }
        // A server may copy the adapter's properties here, where they would beat or contradict this bean's own.
        Map<String, String> own = new TreeMap<>(given);
        adapter.given.forEach(own::remove);
        Values values = new Values(bean, own);
        if (!values.settings().isSet(Registry.USER) || values.settings().isSet(Registry.PASSWORD)) {
            return values;
        }
        // Its own user may well have the same password as the adapter's.
        given.keySet().stream()
                .filter(name -> name.startsWith("password"))
                .forEach(name -> own.put(name, given.get(name)));
        return new Values(bean, own);
    }

    /** The resource adapter that the bean belongs to, once that is known. */
    protected @Nullable PropertyBean parent() {
        return null;
    }

    protected final @Nullable String read(String name) {
        return given.get(name);
    }

    /** Servers and descriptors write an empty value for a property that is not set. */
    protected void write(String name, @Nullable String value) {
        if (value == null || value.isBlank()) {
            given.remove(name);
        } else {
            given.put(name, value);
        }
    }

    @Override
    @SuppressWarnings("EqualsGetClass") // A server keeps a pool for each kind of factory.
    public boolean equals(@Nullable Object other) {
        return other != null && getClass() == other.getClass() && given.equals(((PropertyBean) other).given);
    }

    @Override
    public int hashCode() {
        return given.hashCode();
    }

    @Override
    public String toString() {
        return "Detent " + bean + " with " + given.keySet(); // A value may be a secret.
    }
}
