package dev.detent.it.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.mq.PcfWriter;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Speaks PCF as an application would that was written for MQ's JMS client. */
public final class PcfClient {
    static final String COMMAND_QUEUE = "queue:///SYSTEM.ADMIN.COMMAND.QUEUE?targetClient=1";

    /** Strings have lost their padding. */
    public record Reply(int sequence, boolean last, int reason, Map<Integer, Object> values) {}

    private final Session session;
    private final MessageProducer producer;
    private final Queue replyQueue;
    private final MessageConsumer consumer;
    private final ByteOrder order;

    public PcfClient(Connection connection, ByteOrder order) throws JMSException {
        this.order = order;
        session = connection.createSession();
        producer = session.createProducer(session.createQueue(COMMAND_QUEUE));
        replyQueue = session.createTemporaryQueue();
        consumer = session.createConsumer(replyQueue);
        connection.start();
    }

    /** The parameters are pairs of a number and an Integer, a String, a List of them or an int[]. */
    public BytesMessage request(int command, Object... parameters) throws JMSException {
        PcfWriter writer = new PcfWriter(new PcfWriter.Head(1, command, 1, true, 0, 0), order);
        for (int i = 0; i < parameters.length; i += 2) {
            int id = (Integer) parameters[i];
            if (parameters[i + 1] instanceof String text) {
                writer.string(id, text, 48);
            } else if (parameters[i + 1] instanceof List<?> texts) {
                writer.strings(id, texts.stream().map(String::valueOf).toList(), 12);
            } else if (parameters[i + 1] instanceof int[] numbers) {
                writer.integers(id, numbers);
            } else {
                writer.integer(id, (Integer) parameters[i + 1]);
            }
        }
        return message(writer.toBytes());
    }

    BytesMessage message(byte[] body) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(body);
        message.setStringProperty("JMS_IBM_Format", "MQADMIN ");
        message.setIntProperty("JMS_IBM_Encoding", order.equals(ByteOrder.BIG_ENDIAN) ? 273 : 546);
        message.setJMSReplyTo(replyQueue);
        return message;
    }

    public Message send(Message request) throws JMSException {
        producer.send(request);
        return request;
    }

    public List<Reply> repliesTo(Message request) throws JMSException {
        List<Reply> replies = new ArrayList<>();
        while (replies.isEmpty() || !replies.get(replies.size() - 1).last()) {
            Message reply = consumer.receive(30_000);
            assertThat(reply.getJMSCorrelationID()).isEqualTo(request.getJMSMessageID());
            boolean big = reply.getIntProperty("JMS_IBM_Encoding") == 273;
            replies.add(parse(ByteBuffer.wrap(reply.getBody(byte[].class))
                    .order(big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)));
        }
        return replies;
    }

    /** The parameters of each reply to a command that must succeed. */
    public List<Map<Integer, Object>> run(int command, Object... parameters) throws JMSException {
        List<Reply> replies = repliesTo(send(request(command, parameters)));
        assertThat(replies).allMatch(reply -> reply.reason() == 0);
        return replies.stream().map(Reply::values).toList();
    }

    /** The reason in the first reply to a command that must fail. */
    int failure(int command, Object... parameters) throws JMSException {
        List<Reply> replies = repliesTo(send(request(command, parameters)));
        assertThat(replies).hasSize(2).endsWith(new Reply(2, true, 3008, Map.of()));
        return replies.get(0).reason();
    }

    private static Reply parse(ByteBuffer in) {
        Map<Integer, Object> values = new LinkedHashMap<>();
        for (int at = 36; at < in.limit(); at += in.getInt(at + 4)) {
            values.put(in.getInt(at + 8), value(in, at));
        }
        assertThat(values).hasSize(in.getInt(32));
        return new Reply(in.getInt(16), in.getInt(20) == 1, in.getInt(28), values);
    }

    private static Object value(ByteBuffer in, int at) {
        return switch (in.getInt(at)) {
            case 3 -> in.getInt(at + 12);
            case 4 -> text(in, at + 20, in.getInt(at + 16));
            case 5 ->
                IntStream.range(0, in.getInt(at + 12))
                        .mapToObj(i -> in.getInt(at + 16 + 4 * i))
                        .toList();
            default ->
                IntStream.range(0, in.getInt(at + 16))
                        .mapToObj(i -> text(in, at + 24 + i * in.getInt(at + 20), in.getInt(at + 20)))
                        .toList();
        };
    }

    private static String text(ByteBuffer in, int at, int length) {
        return UTF_8.decode(in.slice(at, length)).toString().stripTrailing();
    }
}
