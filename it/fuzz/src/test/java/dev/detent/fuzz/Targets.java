package dev.detent.fuzz;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;

/** The targets, by the names that the command takes. */
final class Targets {
    static final Map<String, Callable<Target>> ALL = new TreeMap<>(Map.ofEntries(
            Map.entry("frames", FrameTarget::new),
            Map.entry("connections", ConnectionTarget::new),
            Map.entry("messages", MessageTarget::new),
            Map.entry("journeys", JourneyTarget::new),
            Map.entry("selectors", SelectorTarget::new),
            Map.entry("mqsc", MqscTarget::new),
            Map.entry("pcf", PcfTarget::new),
            Map.entry("settings", SettingsTarget::new),
            Map.entry("damage", DamageTarget::new),
            Map.entry("records", RecordTarget::new),
            Map.entry("exports", ExportTarget::new)));

    private Targets() {}
}
