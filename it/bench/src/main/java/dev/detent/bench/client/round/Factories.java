package dev.detent.bench.client.round;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.XAConnectionFactory;

/** A provider's connection factories. The consumers' leads to the far end, where brokers are linked. */
public record Factories(ConnectionFactory producers, ConnectionFactory consumers, XAConnectionFactory xa) {
    /** Both classes have a constructor that takes a URL. */
    public static Factories of(Class<?> plain, Class<?> xa, String producersUrl, String consumersUrl)
            throws ReflectiveOperationException {
        return new Factories(
                (ConnectionFactory) make(plain, producersUrl),
                (ConnectionFactory) make(plain, consumersUrl),
                (XAConnectionFactory) make(xa, producersUrl));
    }

    private static Object make(Class<?> type, String url) throws ReflectiveOperationException {
        return type.getConstructor(String.class).newInstance(url);
    }
}
