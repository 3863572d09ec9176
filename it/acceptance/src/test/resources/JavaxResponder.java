import java.time.LocalDate;
import java.util.Hashtable;
import java.util.Locale;
import java.util.Map;
import javax.jms.*;
import javax.naming.Context;
import javax.naming.InitialContext;

/** A plain JMS 2.0 program. It answers each waiting request with a changed body of the same type. */
class JavaxResponder {
    public static void main(String[] args) throws Exception {
        Context names = new InitialContext(new Hashtable<>(Map.of(
                Context.INITIAL_CONTEXT_FACTORY, "dev.detent.jms.DetentInitialContextFactory",
                Context.PROVIDER_URL, args[0],
                "queue.jms/Requests", "requests")));
        Queue requests = (Queue) names.lookup("jms/Requests");
        try (JMSContext context = ((ConnectionFactory) names.lookup("ConnectionFactory")).createContext()) {
            try {
                context.createConsumer(requests, "count >");
            } catch (JMSRuntimeException e) {
                String version = context.getMetaData().getJMSVersion();
                System.out.println("JMS " + version + " refuses a selector with " + e.getClass().getName());
            }
            JMSConsumer consumer = context.createConsumer(requests);
            int answered = 0;
            for (Message request; (request = consumer.receiveNoWait()) != null; answered++) {
                context.createProducer()
                        .setJMSCorrelationID(request.getJMSMessageID())
                        .send(request.getJMSReplyTo(), answer(context, request));
            }
            System.out.println(answered + " answered");
        }
    }

    private static Message answer(JMSContext context, Message request) throws JMSException {
        if (request instanceof TextMessage text) {
            return context.createTextMessage(text.getText().toUpperCase(Locale.ROOT));
        }
        if (request instanceof ObjectMessage object) {
            return context.createObjectMessage(((LocalDate) object.getObject()).plusDays(1));
        }
        if (request instanceof BytesMessage bytes) {
            BytesMessage twice = context.createBytesMessage();
            twice.writeBytes(bytes.getBody(byte[].class));
            twice.writeBytes(bytes.getBody(byte[].class));
            return twice;
        }
        if (request instanceof MapMessage map) {
            MapMessage oneMore = context.createMapMessage();
            oneMore.setInt("count", map.getInt("count") + 1);
            return oneMore;
        }
        StreamMessage pair = (StreamMessage) request;
        long first = pair.readLong();
        StreamMessage swapped = context.createStreamMessage();
        swapped.writeString(pair.readString());
        swapped.writeLong(first);
        return swapped;
    }
}
