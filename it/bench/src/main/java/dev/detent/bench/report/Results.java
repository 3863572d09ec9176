package dev.detent.bench.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.detent.bench.scale.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** All that has been measured on one machine, by name and in the order of running. */
public record Results(
        String machine, Map<String, Result> scenarios, Map<String, Result> survey, Map<String, List<Finding>> trials) {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);

    public Results(String machine) {
        this(machine, new LinkedHashMap<>(), new LinkedHashMap<>(), new LinkedHashMap<>());
    }

    public static Results read(Path file) throws IOException {
        try {
            return JSON.readValue(Files.readAllBytes(file), Results.class);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(file + " does not hold saved results: " + e.getOriginalMessage(), e);
        }
    }

    public void write(Path file) throws IOException {
        JSON.writerWithDefaultPrettyPrinter().writeValue(file.toFile(), this);
    }

    /** A later row replaces an earlier one whole, so that each ratio still comes from one run. */
    public void join(Results later) {
        if (!machine.equals(later.machine)) {
            throw new IllegalArgumentException(
                    "results from two machines cannot be joined: " + machine + " " + later.machine);
        }
        scenarios.putAll(later.scenarios);
        survey.putAll(later.survey);
        trials.putAll(later.trials);
    }
}
