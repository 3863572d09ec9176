package dev.detent.it.compare;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Set;

/** Ways to spoil a provider, which the comparison must notice. */
enum Defect {
    ROLLBACK_COMMITS {
        @Override
        Object call(Object target, Method method, Object[] args) throws Exception {
            return super.call(
                    target, method.getName().equals("rollback") ? Session.class.getMethod("commit") : method, args);
        }
    },
    SHARED_SUBSCRIPTIONS_IGNORE_THEIR_SELECTOR {
        @Override
        Object call(Object target, Method method, Object[] args) throws Exception {
            if (method.getName().startsWith("createShared")) {
                args[2] = null;
            }
            return super.call(target, method, args);
        }
    },
    A_PROPERTY_CHANGES_ITS_TYPE {
        @Override
        Object call(Object target, Method method, Object[] args) throws Exception {
            if (method.getName().equals("send")
                    && args[0] instanceof Message message
                    && message.getObjectProperty(Letters.ANYTHING) instanceof Short small) {
                message.setIntProperty(Letters.ANYTHING, small);
            }
            return super.call(target, method, args);
        }
    },
    AN_EXCEPTION_HAS_THE_WRONG_TYPE {
        @Override
        Object call(Object target, Method method, Object[] args) throws Exception {
            try {
                return super.call(target, method, args);
            } catch (InvocationTargetException e) {
                throw e.getCause() instanceof jakarta.jms.IllegalStateException
                        ? new InvocationTargetException(new IllegalStateException(e))
                        : e;
            }
        }
    };

    private static final Set<Class<?>> WRAPPED = Set.of(Connection.class, Session.class, MessageProducer.class);

    Object call(Object target, Method method, Object[] args) throws Exception {
        return method.invoke(target, args);
    }

    ConnectionFactory in(ConnectionFactory factory) {
        return (ConnectionFactory) wrap(factory, ConnectionFactory.class);
    }

    private Object wrap(Object target, Class<?> api) {
        return Proxy.newProxyInstance(api.getClassLoader(), new Class<?>[] {api}, (proxy, method, args) -> {
            if (method.getName().equals("equals")) {
                return proxy == args[0];
            }
            try {
                Object result = call(target, method, args);
                return WRAPPED.contains(method.getReturnType()) ? wrap(result, method.getReturnType()) : result;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }
}
