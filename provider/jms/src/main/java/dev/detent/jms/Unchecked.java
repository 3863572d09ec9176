package dev.detent.jms;

import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.InvalidClientIDRuntimeException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.InvalidSelectorRuntimeException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.MessageNotWriteableException;
import jakarta.jms.MessageNotWriteableRuntimeException;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.ResourceAllocationRuntimeException;
import jakarta.jms.TransactionInProgressException;
import jakarta.jms.TransactionInProgressRuntimeException;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.TransactionRolledBackRuntimeException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Calls the classic API on behalf of the simplified one, turning each exception into its unchecked twin. */
final class Unchecked {
    interface Call<T> {
        T call() throws JMSException;
    }

    interface NullableCall<T> {
        @Nullable
        T call() throws JMSException;
    }

    interface Action {
        void run() throws JMSException;
    }

    private interface Twin {
        JMSRuntimeException make(@Nullable String reason, @Nullable String errorCode, Throwable cause);
    }

    private static final Map<Class<? extends JMSException>, Twin> TWINS = Map.of(
            jakarta.jms.IllegalStateException.class, IllegalStateRuntimeException::new,
            InvalidClientIDException.class, InvalidClientIDRuntimeException::new,
            InvalidDestinationException.class, InvalidDestinationRuntimeException::new,
            InvalidSelectorException.class, InvalidSelectorRuntimeException::new,
            JMSSecurityException.class, JMSSecurityRuntimeException::new,
            MessageFormatException.class, MessageFormatRuntimeException::new,
            MessageNotWriteableException.class, MessageNotWriteableRuntimeException::new,
            ResourceAllocationException.class, ResourceAllocationRuntimeException::new,
            TransactionInProgressException.class, TransactionInProgressRuntimeException::new,
            TransactionRolledBackException.class, TransactionRolledBackRuntimeException::new);

    private Unchecked() {}

    static <T> T call(Call<T> call) {
        return Objects.requireNonNull(callNullable(call::call));
    }

    static <T> @Nullable T callNullable(NullableCall<T> call) {
        try {
            return call.call();
        } catch (JMSException e) {
            throw twinOf(e);
        }
    }

    static void run(Action action) {
        try {
            action.run();
        } catch (JMSException e) {
            throw twinOf(e);
        }
    }

    static JMSRuntimeException twinOf(JMSException e) {
        return TWINS.getOrDefault(e.getClass(), JMSRuntimeException::new).make(e.getMessage(), e.getErrorCode(), e);
    }
}
