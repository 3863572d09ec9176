package dev.detent.server.cli;

import dev.detent.admin.diagnosis.Diagnosis;
import dev.detent.admin.diagnosis.Finding;
import dev.detent.jms.AdminClient;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "diagnose", description = "Say what is wrong with a running engine or its clients, and how to cure it.")
final class DiagnoseCommand implements Callable<Integer> {
    @Mixin
    private AdminOptions engine = new AdminOptions();

    @Mixin
    private JsonOption json = new JsonOption();

    @Override
    public Integer call() throws JMSException, IOException {
        List<Finding> findings;
        try (AdminClient admin = engine.open()) {
            findings = Diagnosis.of(admin.administrator());
        }
        if (json.isWanted()) {
            json.print(findings.stream().map(DiagnoseCommand::toJson).toList());
        } else if (findings.isEmpty()) {
            Output.line("No findings.");
        } else {
            findings.forEach(DiagnoseCommand::print);
            Output.line(Text.count(findings.size(), "finding") + ". The commands are for `detent mqsc`.");
        }
        return (findings.isEmpty() ? Exit.DONE : Exit.FINDINGS).code;
    }

    private static Object toJson(Finding finding) {
        List<?> remedy = finding.remedy().stream()
                .map(step -> JsonOption.object("advice", step.advice(), "commands", step.commands()))
                .toList();
        return JsonOption.object(
                "kind",
                finding.kind(),
                "headline",
                finding.headline(),
                "evidence",
                finding.evidence(),
                "remedy",
                remedy);
    }

    private static void print(Finding finding) {
        Output.line(finding.kind() + ": " + Text.line(finding.headline()));
        Output.line("  Evidence");
        finding.evidence().forEach(fact -> Output.line("    " + Text.line(fact)));
        Output.line("  Remedy");
        for (Finding.Step step : finding.remedy()) {
            Output.line("    " + Text.line(step.advice()));
            step.commands().forEach(command -> Output.line("        " + Text.line(command)));
        }
        Output.line("");
    }
}
