package dev.detent.jms.message;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The classes that an {@code ObjectMessage} may deserialise. */
final class AllowedClasses {
    private static final String JDK_PACKAGES = "java.math,java.time";

    /** Each name also stands for its nested classes. The locks are part of ConcurrentHashMap's serial form. */
    private static final Set<String> JDK_CLASSES = Stream.of(
                    named("java.lang", "Object Boolean Byte Character Short Integer Long Float Double Number Enum"),
                    named("java.lang", "String StringBuffer StringBuilder"),
                    named("java.sql", "Date Time Timestamp"),
                    named("java.util", "BitSet Currency Date Locale UUID"),
                    named("java.util", "ArrayDeque ArrayList LinkedList PriorityQueue Stack Vector"),
                    named("java.util", "EnumSet HashSet LinkedHashSet TreeSet"),
                    named("java.util", "EnumMap HashMap Hashtable IdentityHashMap LinkedHashMap Properties TreeMap"),
                    named("java.util", "AbstractMap Arrays Collections CollSer Comparators ImmutableCollections"),
                    named("java.util", "RegularEnumSet JumboEnumSet"),
                    named("java.util.concurrent", "ConcurrentHashMap ConcurrentSkipListMap ConcurrentSkipListSet"),
                    named("java.util.concurrent", "ConcurrentLinkedDeque ConcurrentLinkedQueue"),
                    named("java.util.concurrent", "CopyOnWriteArrayList CopyOnWriteArraySet TimeUnit"),
                    named("java.util.concurrent.locks", "AbstractOwnableSynchronizer AbstractQueuedSynchronizer"),
                    named("java.util.concurrent.locks", "ReentrantLock"))
            .flatMap(names -> names)
            .collect(Collectors.toUnmodifiableSet());

    private final List<String> prefixes;

    /** Takes the application's packages, separated by commas. */
    AllowedClasses(String packages) {
        prefixes = Stream.of((JDK_PACKAGES + "," + packages).split(","))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .map(name -> name + ".")
                .toList();
    }

    boolean contains(Class<?> type) {
        if (type.isArray()) {
            // An array of an interface, such as HashMap's Map.Entry[], holds nothing that is not checked by itself.
            return type.getComponentType().isInterface() || contains(type.getComponentType());
        }
        // A proxy's interfaces and its handler are checked by themselves.
        if (type.isPrimitive() || type == Proxy.class || Proxy.isProxyClass(type)) {
            return true;
        }
        String name = type.getName();
        int nested = name.indexOf('$');
        return JDK_CLASSES.contains(nested < 0 ? name : name.substring(0, nested))
                || prefixes.stream().anyMatch(name::startsWith);
    }

    private static Stream<String> named(String packageName, String simpleNames) {
        return Stream.of(simpleNames.split(" ")).map(name -> packageName + "." + name);
    }
}
