package dev.detent.server.json;

import dev.detent.admin.diagnosis.Explanation;
import dev.detent.admin.diagnosis.Finding;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The diagnosis as {@link JsonOutput} takes it, alike for the API and the command line. */
public final class DiagnosisJson {
    private DiagnosisJson() {}

    public static List<Map<String, Object>> of(List<Finding> findings) {
        return findings.stream().map(DiagnosisJson::membersOf).toList();
    }

    public static Map<String, Object> of(Explanation explanation) {
        return pair("found", explanation.found(), "lines", explanation.lines());
    }

    private static Map<String, Object> membersOf(Finding finding) {
        Map<String, Object> members = pair("kind", finding.kind(), "headline", finding.headline());
        members.put("evidence", finding.evidence());
        members.put(
                "remedy",
                finding.remedy().stream()
                        .map(step -> pair("advice", step.advice(), "commands", step.commands()))
                        .toList());
        return members;
    }

    /** Unlike {@link Map#of}, it keeps their order. */
    private static Map<String, Object> pair(String first, Object firstValue, String second, Object secondValue) {
        Map<String, Object> members = new LinkedHashMap<>();
        members.put(first, firstValue);
        members.put(second, secondValue);
        return members;
    }
}
