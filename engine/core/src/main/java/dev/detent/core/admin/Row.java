package dev.detent.core.admin;

import dev.detent.core.journal.Profile;
import dev.detent.core.state.QueueCounters;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Form;
import dev.detent.wire.admin.Schema;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;

/** Builds a row of a result. */
final class Row {
    private final Map<String, String> values = new LinkedHashMap<>();

    Row(String nameKey, String name) {
        values.put(nameKey, name);
    }

    Row put(String key, String value) {
        values.put(key, value);
        return this;
    }

    Row put(String key, long number) {
        return put(key, Long.toString(number));
    }

    Row put(String key, boolean flag) {
        return put(key, flag ? Form.YES : Form.NO);
    }

    Row putInstant(String key, long wallTime) {
        return put(
                key,
                wallTime == QueueCounters.NEVER
                        ? ""
                        : Instant.ofEpochMilli(wallTime).toString());
    }

    Row putAttributes(Subject subject, Map<String, String> attributes) {
        for (Attribute attribute : Schema.attributesOf(subject, attributes)) {
            String value = attribute.in(attributes);
            put(attribute.name(), value);
        }
        return this;
    }

    Row putDates(Profile profile) {
        return putInstant("CREATED", profile.createdAt()).putInstant("ALTERED", profile.alteredAt());
    }

    Row putProfile(Subject subject, Profile profile) {
        return putAttributes(subject, profile.attributes()).putDates(profile);
    }

    Map<String, String> build() {
        return values;
    }
}
