package dev.detent.ra;

import jakarta.resource.spi.BootstrapContext;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Timer;

/** Configures beans as a server does: by their setters. */
public final class Beans {
    /** Enough of a server for outbound work. */
    public static final BootstrapContext CONTEXT = (BootstrapContext) Proxy.newProxyInstance(
            BootstrapContext.class.getClassLoader(),
            new Class<?>[] {BootstrapContext.class},
            (proxy, method, arguments) -> switch (method.getName()) {
                case "isContextSupported" -> false;
                case "createTimer" -> new Timer(true);
                default -> null;
            });

    private Beans() {}

    /** Each property is {@code name=value}. */
    public static <T> T configure(T bean, String... properties) {
        for (String property : properties) {
            String[] pair = property.split("=", 2);
            String setter = "set" + Character.toUpperCase(pair[0].charAt(0)) + pair[0].substring(1);
            try {
                bean.getClass().getMethod(setter, String.class).invoke(bean, pair[1]);
            } catch (InvocationTargetException e) {
                throw (RuntimeException) e.getCause();
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(setter, e);
            }
        }
        return bean;
    }
}
