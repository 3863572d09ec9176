package dev.detent.wire.settings;

import java.util.Map;

/** What JMX shows of the settings of an engine or an adapter. Both maps are by setting name, and hold no secret. */
public interface SettingsMXBean {
    Map<String, String> getValues();

    /** The key and the file or other place that each value came from, or "default". */
    Map<String, String> getSources();
}
