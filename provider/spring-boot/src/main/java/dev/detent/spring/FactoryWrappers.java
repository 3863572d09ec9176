package dev.detent.spring;

import jakarta.jms.ConnectionFactory;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.jms.connection.CachingConnectionFactory;
import org.springframework.util.ClassUtils;

/** Puts a pool or a cache around the factory, by the properties and defaults that Boot has for its own providers. */
final class FactoryWrappers {
    private FactoryWrappers() {}

    static ConnectionFactory around(ConnectionFactory plain, Binder binder) {
        if (Property.POOL.in(binder)) {
            if (!ClassUtils.isPresent(
                    "org.messaginghub.pooled.jms.JmsPoolConnectionFactory", FactoryWrappers.class.getClassLoader())) {
                throw new IllegalStateException(
                        Property.POOL.name() + " needs org.messaginghub:pooled-jms on the class path");
            }
            return Pool.around(plain, binder);
        }
        return binder.bind("spring.jms.cache.enabled", Boolean.class).orElse(true) ? cached(plain, binder) : plain;
    }

    private static ConnectionFactory cached(ConnectionFactory plain, Binder binder) {
        CachingConnectionFactory cache = new CachingConnectionFactory(plain);
        cache.setCacheConsumers(
                binder.bind("spring.jms.cache.consumers", Boolean.class).orElse(false));
        binder.bind("spring.jms.cache.producers", Boolean.class).ifBound(cache::setCacheProducers);
        binder.bind("spring.jms.cache.session-cache-size", Integer.class).ifBound(cache::setSessionCacheSize);
        return cache;
    }

    /** Loaded only where pooled-jms is present. */
    static final class Pool extends JmsPoolConnectionFactory implements DisposableBean {
        static ConnectionFactory around(ConnectionFactory plain, Binder binder) {
            Pool pool = new Pool();
            pool.setConnectionFactory(plain);
            pool.setBlockIfSessionPoolIsFull(Property.POOL_BLOCKS.in(binder));
            pool.setBlockIfSessionPoolIsFullTimeout(
                    Property.POOL_WAIT.in(binder).toMillis());
            pool.setConnectionIdleTimeout(
                    Math.toIntExact(Property.POOL_IDLE.in(binder).toMillis()));
            pool.setMaxConnections(Property.POOL_CONNECTIONS.in(binder));
            pool.setMaxSessionsPerConnection(Property.POOL_SESSIONS.in(binder));
            pool.setConnectionCheckInterval(Property.POOL_CHECK.in(binder).toMillis());
            pool.setUseAnonymousProducers(Property.POOL_ANONYMOUS.in(binder));
            return pool;
        }

        @Override
        public void destroy() {
            stop();
        }
    }
}
