package dev.detent.ra.inbound;

import dev.detent.ra.property.Values;
import dev.detent.wire.Address;
import dev.detent.wire.Names;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import jakarta.resource.spi.InvalidPropertyException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The subscription that an activation specification asks for, if its destination is a topic. To the engine each kind is
 * a shared one, so that an endpoint's workers divide its messages. An unshared one is kept from others by its name, or
 * by the client ID, which only one connection can have.
 *
 * @param shared whether others may join it by its name
 * @param acrossServers whether servers may share it although they have the same client ID
 */
record SubscriptionChoice(
        boolean durable,
        boolean shared,
        boolean acrossServers,
        @Nullable String name) {

    /** What to open, and the client ID that the connection needs for it. */
    record Target(Source source, @Nullable String clientId) {}

    static SubscriptionChoice of(Values values) throws InvalidPropertyException {
        String durability = String.valueOf(values.text("subscriptionDurability"));
        String scope = values.text("subscriptionScope");
        boolean durable = durability.startsWith("Durable");
        boolean acrossServers = "Cluster".equals(scope) || values.flag("shareSubscriptions", false);
        boolean shared =
                durability.endsWith("Shared") || "Cluster".equals(scope) || values.flag("sharedSubscription", false);
        if (durable && "Instance".equals(scope) && values.text("clientId") == null) {
            throw EndpointSettings.wrong(
                    "subscriptionScope",
                    "is Instance, so a durable subscription needs a clientId that differs from server to server.");
        }
        checkName("clientId", values.text("clientId"));
        checkName("subscriptionName", values.text("subscriptionName"));
        return new SubscriptionChoice(durable, shared, acrossServers, values.text("subscriptionName"));
    }

    private static void checkName(String property, @Nullable String name) throws InvalidPropertyException {
        try {
            if (name != null) {
                Names.check(name, "name", Refusal.Code.INVALID_REQUEST);
            }
        } catch (Refusal e) {
            throw EndpointSettings.wrong(property, "is wrong. " + e.reason());
        }
    }

    /** A subscription that needs a name and has none takes that of its bean's activation. */
    Target target(Address address, @Nullable String selector, @Nullable String clientId, String activation) {
        if (!address.isTopic()) {
            return new Target(Source.of(address, selector, false), null);
        }
        if (!durable && !shared) {
            return new Target(
                    new Source(address, selector, false, activation + " " + UUID.randomUUID(), false, true), null);
        }
        // Where servers must not contend for the client ID, it is only a part of the name.
        String prefix = clientId != null && acrossServers ? clientId + "##" : "";
        String whole = prefix + (name == null ? activation : name);
        return new Target(new Source(address, selector, false, whole, durable, true), acrossServers ? null : clientId);
    }
}
