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
    private final HashingLimit hashing;

    private ObjectReader(ByteBuffer body) throws IOException {
        super(new ByteArrayInputStream(body.array(), body.arrayOffset() + body.position(), body.remaining()));
        hashing = new HashingLimit(body.remaining());
        enableResolveObject(true);
    }

    static @Nullable Serializable read(ByteBuffer body, AllowedClasses allowed) throws MessageFormatException {
        ObjectFilter filter = new ObjectFilter(allowed, body.remaining(), ObjectInputFilter.Config.getSerialFilter());
        try (ObjectReader in = new ObjectReader(body)) {
            in.setObjectInputFilter(filter);
            return (Serializable) in.readObject();
        } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError | StackOverflowError e) {
            // References can chain objects deeper than the depth limit, and hashing those overflows the stack.
            String reason = Objects.requireNonNullElseGet(filter.refusal(), e::toString);
            throw BodyErrors.format("The object cannot be deserialised: " + reason, e);
        }
    }

    @Override
    protected @Nullable Object resolveObject(@Nullable Object object) throws IOException {
        hashing.admit(object);
        return object;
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
