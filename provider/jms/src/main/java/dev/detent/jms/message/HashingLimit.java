package dev.detent.jms.message;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the time that reading a body can spend in {@code hashCode}. A set hashes each member as it reads it, and a
 * collection's hash visits a shared part once for every path to it, so a few dozen sets can stand for billions of
 * visits. This weighs each of the JDK's collections as it is finished, before anything can hash it.
 */
final class HashingLimit {
    private static final long ALLOWANCE = 65_536;
    private static final long PER_BYTE = 4;

    private final long limit;
    private final IdentityHashMap<Object, Long> finished = new IdentityHashMap<>();

    /** Counts this class's own work, which many views of one collection would multiply. */
    private long visits;

    HashingLimit(int bodyLength) {
        limit = ALLOWANCE + PER_BYTE * bodyLength;
    }

    /** Takes note of an object that has just been read. */
    void admit(@Nullable Object object) throws IOException {
        if (object instanceof Object[]) {
            finished.put(object, 1L);
        } else if (object != null && isContainer(object)) {
            boolean opaque = object.getClass().isMemberClass() && !isBackedByTheJdk(object);
            finished.put(object, opaque ? 1 : weigh(object));
        }
    }

    private long weigh(Object container) throws InvalidObjectException {
        long weight = 1;
        if (container instanceof Map.Entry<?, ?> entry) {
            weight = add(add(weight, entry.getKey()), entry.getValue());
        } else if (container instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                weight = add(add(weight, entry.getKey()), entry.getValue());
            }
        } else {
            for (Object element : (Collection<?>) container) {
                weight = add(weight, element);
            }
        }
        return weight;
    }

    private long add(long weight, @Nullable Object part) throws InvalidObjectException {
        long sum = weight + (part == null ? 1 : weightOf(part));
        if (sum > limit || ++visits > limit) {
            throw new InvalidObjectException("its collections, with each shared part counted wherever it appears,"
                    + " hold more than " + limit + " elements, too many for a body of its size");
        }
        return sum;
    }

    private long weightOf(Object part) throws InvalidObjectException {
        if (part instanceof BigDecimal decimal) {
            return weightOf(decimal.unscaledValue());
        } else if (part instanceof BigInteger integer) {
            return 1L + integer.bitLength() / Long.SIZE;
        } else if (part instanceof BitSet bits) {
            return 1L + bits.length() / Long.SIZE;
        }
        return isContainer(part) ? finishedWeightOf(part) : 1;
    }

    /** A collection that is still being read could grow after it was weighed. */
    private long finishedWeightOf(Object part) throws InvalidObjectException {
        Long weight = finished.get(part);
        if (weight == null) {
            throw new InvalidObjectException("a collection holds itself, or a collection that it is part of");
        }
        return weight;
    }

    /** A view, such as an unmodifiable list, shows what is behind it only when it is serialised. */
    private boolean isBackedByTheJdk(Object view) throws IOException {
        List<Object> reached = new ArrayList<>();
        try (ObjectOutputStream out = new FieldLister(reached)) {
            out.writeObject(view);
        }
        boolean jdk = true;
        for (Object field : reached.subList(1, reached.size())) {
            if (field instanceof Object[] || isContainer(field)) {
                finishedWeightOf(field);
            } else if (field instanceof Collection || field instanceof Map) {
                jdk = false;
            }
        }
        return jdk;
    }

    /** An application's own classes are trusted, and may do anything when they are iterated. */
    private static boolean isContainer(Object object) {
        return object.getClass().getName().startsWith("java.util.")
                && (object instanceof Collection || object instanceof Map || object instanceof Map.Entry);
    }

    /** Lists the object that it is given, then those that this refers to, and goes no further. */
    private static final class FieldLister extends ObjectOutputStream {
        private final List<Object> reached;

        FieldLister(List<Object> reached) throws IOException {
            super(OutputStream.nullOutputStream());
            this.reached = reached;
            enableReplaceObject(true);
        }

        @Override
        protected @Nullable Object replaceObject(Object object) {
            reached.add(object);
            return reached.size() == 1 ? object : null;
        }
    }
}
