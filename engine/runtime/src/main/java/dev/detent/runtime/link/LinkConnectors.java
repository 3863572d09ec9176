package dev.detent.runtime.link;

import dev.detent.runtime.Owner;
import dev.detent.wire.settings.Settings;
import java.util.ArrayList;
import java.util.List;

/** Keeps the engine's sender channels connected. */
public final class LinkConnectors {
    private final List<LinkConnector> busy = new ArrayList<>();

    /** Call it once the owner has all its other parts. */
    public LinkConnectors(Owner owner, Settings settings, Owner.Host host) {
        owner.broker().links().connectWith(sender -> new LinkConnector(owner, settings, host, sender, busy));
    }

    /** Writes to each connection what has become durable. */
    public void flush() {
        for (int i = 0; i < busy.size(); i++) {
            busy.get(i).flush();
        }
    }

    /** It leaves the core alone, so it is safe after a fault. */
    public void endAll() {
        List.copyOf(busy).forEach(LinkConnector::stop);
    }
}
