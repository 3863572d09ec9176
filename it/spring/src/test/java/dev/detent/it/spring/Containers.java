package dev.detent.it.spring;

import jakarta.jms.ConnectionFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.jms.config.DefaultJmsListenerContainerFactory;

/** Transacted listeners, as Boot's are, but on the factory as it is: Boot's own would bypass the cache. */
class Containers {
    @Bean
    DefaultJmsListenerContainerFactory jmsListenerContainerFactory(ConnectionFactory connections) {
        DefaultJmsListenerContainerFactory containers = new DefaultJmsListenerContainerFactory();
        containers.setConnectionFactory(connections);
        containers.setSessionTransacted(true);
        containers.setReceiveTimeout(100L);
        containers.setRecoveryInterval(100L);
        return containers;
    }
}
