package dev.detent.wire;

import org.jspecify.annotations.Nullable;

/**
 * What a consumer reads.
 *
 * @param subscription the name of a durable or shared subscription to a topic, and null otherwise
 * @param from where to start in what the topic retains, or null to start with the next publication
 */
public record Source(
        Address address,
        @Nullable String selector,
        boolean noLocal,
        @Nullable String subscription,
        boolean durable,
        boolean shared,
        @Nullable Start from) {
    public Source(
            Address address,
            @Nullable String selector,
            boolean noLocal,
            @Nullable String subscription,
            boolean durable,
            boolean shared) {
        this(address, selector, noLocal, subscription, durable, shared, null);
    }

    public Source startingFrom(@Nullable Start start) {
        return new Source(address, selector, noLocal, subscription, durable, shared, start);
    }

    /** A queue, or a subscription of the consumer's own that ends with it. */
    public static Source of(Address address, @Nullable String selector, boolean noLocal) {
        return new Source(address, selector, noLocal, null, false, false);
    }

    public static Source read(Decoder in) {
        Source source = new Source(
                Address.read(in),
                in.optionalText(),
                in.bool(),
                in.optionalText(),
                in.bool(),
                in.bool(),
                in.bool() ? Start.read(in) : null);
        if ((source.subscription != null) != (source.durable || source.shared)) {
            throw new MalformedException("durable and shared subscriptions have a name, and no others do");
        }
        return source;
    }

    public void write(Encoder out) {
        address.write(out);
        out.optionalText(selector).bool(noLocal);
        out.optionalText(subscription).bool(durable).bool(shared).bool(from != null);
        if (from != null) {
            from.write(out);
        }
    }
}
