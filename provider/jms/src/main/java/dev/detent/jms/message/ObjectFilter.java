package dev.detent.jms.message;

import dev.detent.wire.settings.Registry;
import java.io.ObjectInputFilter;
import org.jspecify.annotations.Nullable;

/** Guards the reading of one body, and remembers why it refused, which the JDK's exception does not say. */
public final class ObjectFilter implements ObjectInputFilter {
    private static final int MAX_DEPTH = 100;

    /** An element takes at least a byte of the body, but hash tables ask for more slots than they fill. */
    private static final int ELEMENTS_PER_BYTE = 2;

    private final AllowedClasses allowed;
    private final @Nullable ObjectInputFilter jvmWide;
    private final long maxElements;
    private long elements;
    private @Nullable String refusal;

    /** A stream's own filter replaces the JVM's, so this one goes on asking that. */
    ObjectFilter(AllowedClasses allowed, int bodyLength, @Nullable ObjectInputFilter jvmWide) {
        this.jvmWide = jvmWide;
        this.allowed = allowed;
        this.maxElements = (long) ELEMENTS_PER_BYTE * bodyLength;
    }

    public @Nullable String refusal() {
        return refusal;
    }

    @Override
    public Status checkInput(FilterInfo info) {
        if (refusal == null) {
            refusal = objection(info);
        }
        return refusal == null ? Status.ALLOWED : Status.REJECTED;
    }

    private @Nullable String objection(FilterInfo info) {
        Class<?> type = info.serialClass();
        if (jvmWide != null && jvmWide.checkInput(info) == Status.REJECTED) {
            return "the JVM's own filter (jdk.serialFilter) refuses " + (type == null ? "it" : type.getTypeName());
        }
        if (info.depth() > MAX_DEPTH) {
            return "it is nested more than " + MAX_DEPTH + " deep";
        }
        elements += Math.max(0, info.arrayLength());
        if (elements > maxElements) {
            return "its arrays claim more than " + maxElements + " elements, too many for a body of its size";
        }
        if (type != null && !allowed.contains(type)) {
            return "the class " + type.getTypeName()
                    + " is not allowed. If you trust it, add its package to the setting "
                    + Registry.OBJECT_PACKAGES.name();
        }
        return null;
    }
}
