package dev.detent.jms.message;

import jakarta.jms.MessageFormatException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Deserialises a body behind an {@link ObjectFilter}, finding classes through the thread's context class loader. */
final class ObjectReader extends ObjectInputStream {
    private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();

    private ObjectReader(ByteBuffer body) throws IOException {
        super(new ByteArrayInputStream(body.array(), body.arrayOffset() + body.position(), body.remaining()));
    }

    static @Nullable Serializable read(ByteBuffer body, AllowedClasses allowed) throws MessageFormatException {
        ObjectFilter filter = new ObjectFilter(allowed, body.remaining(), ObjectInputFilter.Config.getSerialFilter());
        try (ObjectReader in = new ObjectReader(body)) {
            in.setObjectInputFilter(filter);
            return (Serializable) in.readObject();
        } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError | StackOverflowError e) {
            // A set that holds a list that holds itself overflows the stack while hashing, at any depth limit.
            String reason = Objects.requireNonNullElseGet(filter.refusal(), e::toString);
            throw BodyErrors.format("The object cannot be deserialised: " + reason, e);
        }
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
        try {
            return Class.forName(description.getName(), false, loader);
        } catch (ClassNotFoundException notInContext) {
            // This also finds the primitive types.
            return super.resolveClass(description);
        }
    }

    @Override
    @SuppressWarnings("deprecation") // Nothing else gives a proxy class without an instance.
    protected Class<?> resolveProxyClass(String[] names) throws IOException, ClassNotFoundException {
        Class<?>[] interfaces = new Class<?>[names.length];
        ClassLoader definer = loader;
        try {
            for (int i = 0; i < names.length; i++) {
                interfaces[i] = Class.forName(names[i], false, loader);
                if (!Modifier.isPublic(interfaces[i].getModifiers())) {
                    definer = interfaces[i].getClassLoader();
                }
            }
        } catch (ClassNotFoundException notInContext) {
            return super.resolveProxyClass(names);
        }
        return Proxy.getProxyClass(definer, interfaces);
    }
}
