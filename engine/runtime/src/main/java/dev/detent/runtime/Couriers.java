package dev.detent.runtime;

import dev.detent.wire.settings.Settings;
import java.util.ArrayList;
import java.util.List;

/** Keeps the engine's sender channels connected. */
final class Couriers {
    private final List<LinkCourier> busy = new ArrayList<>();

    /** Call it once the owner has all its other parts. */
    Couriers(Owner owner, Settings settings, Owner.Host host) {
        owner.broker().links().connectWith(sender -> new LinkCourier(owner, settings, host, sender, busy));
    }

    /** Writes to each connection what has become durable. */
    void flush() {
        for (int i = 0; i < busy.size(); i++) {
            busy.get(i).flush();
        }
    }

    /** It leaves the core alone, so it is safe after a fault. */
    void endAll() {
        List.copyOf(busy).forEach(LinkCourier::rest);
    }
}
