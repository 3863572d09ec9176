package dev.detent.jms.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.StreamMessage;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The specification's table, through every typed accessor of properties, maps and streams. */
class ConversionsTest {
    private static final Class<?> NO = MessageFormatException.class;
    private static final Class<?> NFE = NumberFormatException.class;
    private static final Class<?> NPE = NullPointerException.class;
    private static final List<String> COLUMNS =
            List.of("Boolean", "Byte", "Short", "Char", "Int", "Long", "Float", "Double", "String", "Bytes");

    private final Post post = new Post();

    static Stream<Arguments> table() {
        byte b = -7;
        short s = -7;
        byte[] bytes = {1, 2};
        return Stream.of(
                        row("Boolean", boolean.class, true, true, NO, NO, NO, NO, NO, NO, NO, "true", NO),
                        row("Byte", byte.class, b, NO, b, s, NO, -7, -7L, NO, NO, "-7", NO),
                        row("Short", short.class, s, NO, NO, s, NO, -7, -7L, NO, NO, "-7", NO),
                        row("Char", char.class, '€', NO, NO, NO, '€', NO, NO, NO, NO, "€", NO),
                        row("Int", int.class, -7, NO, NO, NO, NO, -7, -7L, NO, NO, "-7", NO),
                        row("Long", long.class, -7L, NO, NO, NO, NO, NO, -7L, NO, NO, "-7", NO),
                        row("Float", float.class, 1.5f, NO, NO, NO, NO, NO, NO, 1.5f, 1.5, "1.5", NO),
                        row("Double", double.class, 1.5, NO, NO, NO, NO, NO, NO, NO, 1.5, "1.5", NO),
                        row("String", String.class, "-7", false, b, s, NO, -7, -7L, -7f, -7.0, "-7", NO),
                        row("String", String.class, "TRUE", true, NFE, NFE, NO, NFE, NFE, NFE, NFE, "TRUE", NO),
                        row("String", String.class, null, false, NFE, NFE, NPE, NFE, NFE, NPE, NPE, null, null),
                        row("Bytes", byte[].class, bytes, NO, NO, NO, NO, NO, NO, NO, NO, NO, bytes))
                .flatMap(List::stream);
    }

    static Stream<Arguments> propertyTable() {
        return table().filter(
                        cell -> Arrays.stream(cell.get()).noneMatch(it -> "Char".equals(it) || "Bytes".equals(it)));
    }

    @ParameterizedTest
    @MethodSource("propertyTable")
    void properties(String from, Class<?> type, Object value, String to, Object expected) throws Exception {
        Message sent = post.messages.createMessage();
        Message.class.getMethod("set" + from + "Property", String.class, type).invoke(sent, "p", value);
        for (Message message : List.of(sent, post.deliver(sent))) {
            check(
                    () -> Message.class
                            .getMethod("get" + to + "Property", String.class)
                            .invoke(message, "p"),
                    expected);
            assertThat(message.getObjectProperty("p")).isEqualTo(value);
            assertThat(message.propertyExists("p")).isTrue();
        }
    }

    @ParameterizedTest
    @MethodSource("table")
    void maps(String from, Class<?> type, Object value, String to, Object expected) throws Exception {
        MapMessage sent = post.messages.createMap();
        MapMessage.class.getMethod("set" + from, String.class, type).invoke(sent, "p", value);
        for (MapMessage message : List.of(sent, post.deliver(sent))) {
            check(() -> MapMessage.class.getMethod("get" + to, String.class).invoke(message, "p"), expected);
            assertThat(message.getObject("p")).isEqualTo(value);
            assertThat(message.itemExists("p")).isTrue();
        }
    }

    @ParameterizedTest
    @MethodSource("table")
    void streamsAdvanceOnlyOnSuccess(String from, Class<?> type, Object value, String to, Object expected)
            throws Exception {
        StreamMessage sent = post.messages.createStream();
        StreamMessage.class.getMethod("write" + from, type).invoke(sent, value);
        sent.writeString("next");
        StreamMessage message = post.deliver(sent);

        check(() -> read(message, to), expected);
        if (expected instanceof Class) {
            assertThat(message.readObject()).isEqualTo(value);
        }
        assertThat(message.readString()).isEqualTo("next");
    }

    private static Object read(StreamMessage message, String type) throws Exception {
        if (!type.equals("Bytes")) {
            return StreamMessage.class.getMethod("read" + type).invoke(message);
        }
        byte[] buffer = new byte[10];
        int length =
                (int) StreamMessage.class.getMethod("readBytes", byte[].class).invoke(message, buffer);
        return length < 0 ? null : Arrays.copyOf(buffer, length);
    }

    private static void check(Callable<Object> read, Object expected) throws Exception {
        if (expected instanceof Class<?> failure) {
            assertThatThrownBy(read::call)
                    .isInstanceOf(InvocationTargetException.class)
                    .cause()
                    .isExactlyInstanceOf(failure);
        } else {
            assertThat(read.call()).isEqualTo(expected);
        }
    }

    private static List<Arguments> row(String from, Class<?> type, Object value, Object... results) {
        List<Arguments> cells = new ArrayList<>();
        for (int i = 0; i < COLUMNS.size(); i++) {
            cells.add(arguments(from, type, value, COLUMNS.get(i), results[i]));
        }
        return cells;
    }
}
