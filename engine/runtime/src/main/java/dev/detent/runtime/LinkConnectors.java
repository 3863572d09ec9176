package dev.detent.runtime;

import dev.detent.wire.settings.Settings;
import java.util.ArrayList;
import java.util.List;

/** Keeps the engine's sender channels connected. */
final class LinkConnectors {
    private final List<LinkConnector> busy = new ArrayList<>();

    /** Call it once the owner has all its other parts. */
    LinkConnectors(Owner owner, Settings settings, Owner.Host host) {
        owner.broker().links().connectWith(sender -> new LinkConnector(owner, settings, host, sender, busy));
    }

    /** Writes to each connection what has become durable. */
    void flush() {
        for (int i = 0; i < busy.size(); i++) {
            busy.get(i).flush();
        }
    }

    /** It leaves the core alone, so it is safe after a fault. */
    void endAll() {
        List.copyOf(busy).forEach(LinkConnector::rest);
    }
}
