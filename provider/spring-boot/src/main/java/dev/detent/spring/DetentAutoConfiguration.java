package dev.detent.spring;

import dev.detent.wire.settings.Settings;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.jms.XAConnectionFactoryWrapper;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Primary;
import org.springframework.core.env.Environment;
import org.springframework.jms.config.JmsListenerConfigUtils;

/** Supplies the connection factory, unless the application has one, under the bean names of Boot's own providers. */
@AutoConfiguration(
        afterName = {
            "org.springframework.boot.autoconfigure.jms.JndiConnectionFactoryAutoConfiguration",
            "org.springframework.boot.jms.autoconfigure.JndiConnectionFactoryAutoConfiguration",
            "org.springframework.boot.autoconfigure.transaction.jta.JtaAutoConfiguration",
            "org.springframework.boot.transaction.jta.autoconfigure.JtaAutoConfiguration"
        },
        beforeName = {
            "org.springframework.boot.autoconfigure.jms.JmsAutoConfiguration",
            "org.springframework.boot.jms.autoconfigure.JmsAutoConfiguration",
            "org.springframework.boot.autoconfigure.jms.artemis.ArtemisAutoConfiguration",
            "org.springframework.boot.artemis.autoconfigure.ArtemisAutoConfiguration",
            "org.springframework.boot.autoconfigure.jms.activemq.ActiveMQAutoConfiguration",
            "org.springframework.boot.activemq.autoconfigure.ActiveMQAutoConfiguration"
        })
@ConditionalOnBooleanProperty(name = "detent.enabled", matchIfMissing = true)
public final class DetentAutoConfiguration {
    @Bean
    OtherProviders detentOtherProviders(ListableBeanFactory beans, Environment environment) {
        return new OtherProviders(beans, environment);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnMissingBean(ConnectionFactory.class)
    @Import(ActuatorConfiguration.class)
    static class Supplying {
        @Bean
        Detent detent(Environment environment, ConfigurableBeanFactory beans) throws JMSException {
            // Listener containers are no beans, and must be gone before the engine.
            beans.registerDependentBean("detent", JmsListenerConfigUtils.JMS_LISTENER_ENDPOINT_REGISTRY_BEAN_NAME);
            Settings client = SpringSettings.ofClient(environment);
            OtherProviders.checkChoice(client, environment);
            return new Detent(SpringSettings.completed(client, environment));
        }

        @Bean
        FailFastLifecycle detentFailFast(Detent detent, ApplicationContext context) {
            return new FailFastLifecycle(detent, context);
        }

        /** The wrapper is looked for now, so that it is found however late it was declared. */
        @Bean(
                name = {"jmsConnectionFactory", "xaJmsConnectionFactory"},
                destroyMethod = "")
        @Primary
        ConnectionFactory jmsConnectionFactory(
                Detent detent, ObjectProvider<XAConnectionFactoryWrapper> wrappers, Environment environment)
                throws Exception {
            XAConnectionFactoryWrapper wrapper = wrappers.getIfAvailable();
            return wrapper == null
                    ? FactoryWrappers.around(detent.factory(), Binder.get(environment))
                    : wrapper.wrapConnectionFactory(detent.factory());
        }

        @Bean(destroyMethod = "")
        @ConditionalOnBean(XAConnectionFactoryWrapper.class)
        ConnectionFactory nonXaJmsConnectionFactory(Detent detent) {
            return detent.factory();
        }
    }
}
