package dev.detent.ra.inbound;

import dev.detent.jms.InboundConsumer;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Passes a message to a message-driven bean through its container, and tells what became of it. */
final class BeanInvoker {
    /** @param cause null for a success, and for a rollback that came with no exception */
    record Result(InboundConsumer.Verdict verdict, @Nullable Throwable cause) {
        static final Result DONE = new Result(InboundConsumer.Verdict.DONE, null);
    }

    private final MessageEndpointFactory factory;
    private final Method onMessage;

    /** Null unless deliveries are transacted. */
    private final @Nullable TransactionSynchronizationRegistry transactions;

    BeanInvoker(MessageEndpointFactory factory, BootstrapContext context) throws ResourceException {
        this.factory = factory;
        try {
            onMessage = MessageListener.class.getMethod("onMessage", Message.class);
            transactions = factory.isDeliveryTransacted(onMessage)
                    ? Objects.requireNonNull(
                            context.getTransactionSynchronizationRegistry(),
                            "The server gives resource adapters no TransactionSynchronizationRegistry")
                    : null;
        } catch (NoSuchMethodException e) {
            throw new ResourceException("The bean is not a " + MessageListener.class.getName(), e);
        }
    }

    boolean isTransacted() {
        return transactions != null;
    }

    MessageEndpoint createEndpoint(InboundConsumer consumer) throws ResourceException {
        return factory.createEndpoint(isTransacted() ? consumer.xaResource() : null);
    }

    /** Catches even errors, since the container must be told that the delivery is over, and the message settled. */
    Result deliver(MessageEndpoint endpoint, Message message) {
        try {
            endpoint.beforeDelivery(onMessage);
        } catch (Throwable e) {
            return new Result(InboundConsumer.Verdict.UNSEEN, e);
        }
        Completion completion = new Completion();
        boolean seen = false;
        Throwable failure = null;
        try {
            if (transactions != null) {
                transactions.registerInterposedSynchronization(completion);
            }
            seen = true;
            ((MessageListener) endpoint).onMessage(message);
        } catch (Throwable e) {
            failure = e;
            forbidCommit(e);
        }
        try {
            endpoint.afterDelivery();
        } catch (Throwable e) {
            failure = failure == null ? e : failure;
        }
        if (seen && (isTransacted() ? completion.committed : failure == null)) {
            return Result.DONE;
        }
        return new Result(seen ? InboundConsumer.Verdict.FAILED : InboundConsumer.Verdict.UNSEEN, failure);
    }

    /** A container that fails before it reaches the bean would otherwise commit, and so consume, the message. */
    private void forbidCommit(Throwable failure) {
        try {
            if (transactions != null) {
                transactions.setRollbackOnly();
            }
        } catch (IllegalStateException alreadyOver) {
            failure.addSuppressed(alreadyOver);
        }
    }

    /** Hears the outcome whatever brought it about, and whichever XA resource completed the branch. */
    private static final class Completion implements Synchronization {
        private volatile boolean committed;

        @Override
        public void beforeCompletion() {}

        @Override
        public void afterCompletion(int status) {
            committed = status == Status.STATUS_COMMITTED;
        }
    }
}
