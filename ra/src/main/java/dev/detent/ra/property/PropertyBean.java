package dev.detent.ra.property;

import jakarta.resource.spi.InvalidPropertyException;
import java.io.Serializable;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps properties as a server set them. They are checked together and later, because a server may answer a setter's
 * exception by going on without the property. Two beans of one class are equal if their properties are.
 */
public abstract class PropertyBean implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Bean bean;
    private final ConcurrentSkipListMap<String, String> given = new ConcurrentSkipListMap<>();

    PropertyBean(Bean bean) {
        this.bean = bean;
    }

    /** Reads the properties by the table. The exception names each that is refused or has a wrong value. */
    public final Values check() throws InvalidPropertyException {
        return new Values(bean, given);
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
