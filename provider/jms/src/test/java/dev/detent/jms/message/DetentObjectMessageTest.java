package dev.detent.jms.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.ObjectMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DetentObjectMessageTest {
    private final Post post = new Post();
    private final Post trusting = new Post("dev.detent.jms");

    public interface Priced {
        int price();
    }

    public record Order(int price) implements Serializable, InvocationHandler {
        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) {
            return price;
        }
    }

    @SuppressWarnings("JdkObsolete") // Applications still send these.
    static Stream<Arguments> jdkValues() {
        Map<String, Integer> map = Map.of("a", 1);
        return Stream.of(
                        "text",
                        'c',
                        1L,
                        new BigDecimal("1.50"),
                        new UUID(1, 2),
                        Locale.UK,
                        new Timestamp(5),
                        Duration.ofDays(1),
                        ZonedDateTime.parse("2020-01-01T00:00Z[Europe/London]"),
                        new byte[100_000],
                        new int[][] {{1}, {2}},
                        new Serializable[] {"a", null, int.class},
                        List.of(1, 2),
                        Set.of(1),
                        map,
                        Arrays.asList(1, 2),
                        Collections.unmodifiableList(new ArrayList<>(List.of(1))),
                        new CopyOnWriteArrayList<>(List.of(1)),
                        Collections.synchronizedList(new ArrayList<>(List.of(1))),
                        Collections.unmodifiableMap(new TreeMap<>(map).headMap("b")),
                        Collections.singletonMap("a", List.of()),
                        Collections.emptySet(),
                        Collections.nCopies(10, "a"),
                        new Vector<>(List.of(1)),
                        new HashSet<>(IntStream.range(0, 10_000).boxed().toList()),
                        new HashMap<>(map),
                        new LinkedHashMap<>(map),
                        new TreeMap<>(map),
                        new Hashtable<>(map),
                        new ConcurrentHashMap<>(map),
                        EnumSet.of(DayOfWeek.MONDAY),
                        new EnumMap<>(Map.of(DayOfWeek.MONDAY, 1)))
                .map(value -> Arguments.of(new Object[] {value}));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource
    void jdkValues(Serializable value) throws Exception {
        assertThat(carry(post, value)).isEqualTo(value);
    }

    @Test
    @SuppressWarnings("JdkObsolete") // Applications still send it.
    void holdsASnapshot() throws Exception {
        StringBuffer text = new StringBuffer("a");
        ObjectMessage message = post.messages.createObject(text);
        text.append("b");
        ((StringBuffer) message.getObject()).append("c");
        assertThat(message.getObject()).hasToString("a");
    }

    @Test
    void aFailedSetKeepsTheOldObject() throws Exception {
        ObjectMessage message = post.messages.createObject("old");
        assertThatThrownBy(() -> message.setObject(new Object[] {new Object()}))
                .isInstanceOf(MessageFormatException.class);
        assertThat(message.getObject()).isEqualTo("old");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ",", "dev.det", "dev.detent.jms.message.sub"})
    void aRefusalNamesTheClassAndTheSetting(String packages) {
        for (Serializable value : List.of(new Order(1), new Order[0], new ArrayList<>(List.of(new Order(1))))) {
            assertThatThrownBy(() -> carry(new Post(packages), value))
                    .isInstanceOf(MessageFormatException.class)
                    .hasMessageContainingAll(Order.class.getName(), "object-message.packages");
        }
    }

    @Test
    void otherJdkClassesAreRefused() {
        assertThatThrownBy(() -> carry(post, Path.of("a").toFile()))
                .hasMessageContaining("java.io.File is not allowed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dev.detent.jms.message", "dev", "com.example, dev.detent"})
    void allowsListedPackagesAndTheirSubpackages(String packages) throws Exception {
        assertThat(carry(new Post(packages), new Order(1))).isEqualTo(new Order(1));
    }

    @Test
    void forwardsAnObjectThatItMayNotRead() throws Exception {
        ObjectMessage passing = post.deliver(post.messages.createObject(new Order(1)));
        assertThat(trusting.deliver(passing).getObject()).isEqualTo(new Order(1));
    }

    @Test
    void limitsDepth() throws Exception {
        assertThat(carry(post, nested(100))).isEqualTo(nested(100));
        assertThatThrownBy(() -> carry(post, nested(101))).hasMessageContaining("more than 100 deep");
    }

    @Test
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void refusesSetsThatShareTheirMembersAtEveryLevel() {
        HashSet<Object> root = new HashSet<>();
        Set<Object> left = root;
        Set<Object> right = new HashSet<>();
        for (int level = 0; level < 60; level++) {
            // Each is added while it is still cheap to hash.
            List<Set<Object>> below = List.of(new HashSet<>(Set.of("left")), new HashSet<>());
            left.addAll(below);
            right.addAll(below);
            left = below.get(0);
            right = below.get(1);
        }
        assertThatThrownBy(() -> carry(post, root))
                .isInstanceOf(MessageFormatException.class)
                .hasMessageContaining("each shared part");
    }

    @Test
    void refusesThousandsOfViewsOfOneLongList() {
        List<Object> backing = new ArrayList<>(Collections.nCopies(10_000, null));
        Object[] views = Stream.generate(() -> Collections.unmodifiableList(backing))
                .limit(10_000)
                .toArray();
        assertThatThrownBy(() -> carry(post, views)).hasMessageContaining("each shared part");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void refusesACollectionThatCouldGrowAfterItWasWeighed(boolean throughAView) {
        ArrayList<Object> outer = new ArrayList<>();
        Object inner = throughAView ? Collections.unmodifiableList(outer) : new ArrayList<>(List.of(outer));
        outer.add(new Object[] {inner});
        assertThatThrownBy(() -> carry(post, outer)).hasMessageContaining("a collection that it is part of");
    }

    @Test
    void allowsSharedCollectionsAndCyclesThroughOtherObjects() throws Exception {
        List<Integer> row = IntStream.range(0, 100).boxed().toList();
        ArrayList<Object> rows = new ArrayList<>(Collections.nCopies(100, row));
        rows.add(new Object[] {rows});

        List<?> copy = (List<?>) carry(post, rows);

        assertThat(copy.get(99)).isEqualTo(row).isSameAs(copy.get(0));
        assertThat(((Object[]) copy.get(100))[0] == copy).isTrue();
    }

    @Test
    void refusesAnArrayLongerThanTheBodyCouldFill() throws Exception {
        ObjectMessage message = post.messages.createObject(new long[0]);
        byte[] body = post.bodyOf(message);
        ByteBuffer.wrap(body).putInt(body.length - Integer.BYTES, 1_000_000);
        assertThatThrownBy(post.deliverWithBody(message, body)::getObject)
                .isInstanceOf(MessageFormatException.class)
                .hasMessageContaining("too many for a body of its size");
    }

    @Test
    void respectsTheJvmWideFilter() throws Exception {
        byte[] body = post.bodyOf(post.messages.createObject(new UUID(1, 2)));
        // The JVM's filter can be set only once, and would stay for every other test.
        ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(body));
        ObjectFilter filter = new ObjectFilter(
                new AllowedClasses(""), body.length, ObjectInputFilter.Config.createFilter("!java.util.UUID"));
        in.setObjectInputFilter(filter);

        assertThatThrownBy(in::readObject).isInstanceOf(InvalidClassException.class);
        assertThat(filter.refusal()).contains("jdk.serialFilter", "java.util.UUID");
    }

    @Test
    void findsClassesAndProxiesThroughTheContextClassLoader() throws Exception {
        Object proxy = Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Priced.class}, new Order(3));
        ClassLoader application = new ApplicationLoader();
        Thread thread = Thread.currentThread();
        ClassLoader original = thread.getContextClassLoader();
        thread.setContextClassLoader(application);
        try {
            Object copy = carry(trusting, (Serializable) proxy);
            assertThat(copy.getClass().getInterfaces()[0].getClassLoader()).isSameAs(application);
            assertThat(Proxy.getInvocationHandler(copy).getClass().getClassLoader())
                    .isSameAs(application);
            assertThatThrownBy(() -> carry(post, (Serializable) proxy)).hasMessageContaining("Priced is not allowed");
        } finally {
            thread.setContextClassLoader(original);
        }
    }

    private static Object carry(Post post, Serializable value) throws JMSException {
        return post.deliver(post.messages.createObject(value)).getObject();
    }

    private static Object[] nested(int depth) {
        return depth == 1 ? new Object[0] : new Object[] {nested(depth - 1)};
    }

    /** Defines its own copies of this package's classes, as a deployed application's loader would. */
    private static final class ApplicationLoader extends ClassLoader {
        ApplicationLoader() {
            super(getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream in = Order.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
                byte[] code = in.readAllBytes();
                return defineClass(name, code, 0, code.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }
}
