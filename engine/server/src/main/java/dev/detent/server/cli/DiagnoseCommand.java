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

    @Override
    public Integer call() throws JMSException, IOException {
        List<Finding> findings;
        try (AdminClient admin = engine.open()) {
            findings = Diagnosis.of(admin.administrator());
        }
        if (findings.isEmpty()) {
            Output.line("No findings.");
            return Exit.DONE.code;
        }
        findings.forEach(DiagnoseCommand::print);
        Output.line(Text.count(findings.size(), "finding") + ". The commands are for `detent mqsc`.");
        return Exit.FINDINGS.code;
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
