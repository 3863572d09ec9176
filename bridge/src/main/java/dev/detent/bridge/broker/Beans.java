package dev.detent.bridge.broker;

import dev.detent.bridge.config.Entry;
import dev.detent.wire.settings.Secret;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes and configures a provider's connection factory. */
final class Beans {
    private static final Map<Class<?>, Function<String, ?>> PARSERS = Map.of(
            String.class, text -> text,
            int.class, Integer::valueOf,
            Integer.class, Integer::valueOf,
            long.class, Long::valueOf,
            Long.class, Long::valueOf,
            double.class, Double::valueOf,
            boolean.class, Beans::flag,
            Boolean.class, Beans::flag);

    private Beans() {}

    static Object create(Entry className, ClassLoader loader) {
        try {
            return Class.forName(className.value(), true, loader)
                    .getConstructor()
                    .newInstance();
        } catch (ClassNotFoundException e) {
            throw className.mistake("is " + className.value() + ", which none of the jars has.");
        } catch (ReflectiveOperationException | LinkageError e) {
            throw className.mistake(
                    "cannot be made, perhaps for lack of a jar: " + Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    static void set(Object bean, Entry property) {
        String name = "set" + property.key().substring(property.key().indexOf('.') + 1);
        Method setter = Stream.of(bean.getClass().getMethods())
                .filter(method -> method.getName().equalsIgnoreCase(name) && method.getParameterCount() == 1)
                .filter(method -> PARSERS.containsKey(method.getParameterTypes()[0]))
                .min(Comparator.comparing(method -> method.getParameterTypes()[0] != String.class))
                .orElseThrow(() -> property.mistake("is no text, number or boolean property of "
                        + bean.getClass().getName() + "."));
        Class<?> type = setter.getParameterTypes()[0];
        try {
            setter.invoke(bean, Objects.requireNonNull(PARSERS.get(type)).apply(property.value()));
        } catch (IllegalArgumentException e) {
            throw property.mistake("must be of the type " + type.getSimpleName() + ".");
        } catch (IllegalAccessException | InvocationTargetException e) {
            String reason = String.valueOf(Objects.requireNonNullElse(e.getCause(), e));
            throw property.mistake("was refused: " + reason.replace(property.value(), Secret.MASK));
        }
    }

    private static boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw new IllegalArgumentException();
        };
    }
}
