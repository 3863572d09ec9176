package dev.detent.server.cli.monitoring;

import dev.detent.admin.diagnosis.Diagnosis;
import dev.detent.admin.diagnosis.Finding;
import dev.detent.jms.AdminClient;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.JsonOption;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.server.json.DiagnosisJson;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "diagnose", description = "Say what is wrong with a running engine or its clients, and how to cure it.")
public final class DiagnoseCommand implements Callable<Integer> {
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
            json.print(DiagnosisJson.of(findings));
        } else if (findings.isEmpty()) {
            Output.line("No findings.");
        } else {
            findings.forEach(finding -> print(finding, Output::line));
            Output.line(Text.count(findings.size(), "finding") + ". The commands are for `detent mqsc`.");
        }
        return (findings.isEmpty() ? Exit.DONE : Exit.FINDINGS).code;
    }

    static void print(Finding finding, Consumer<String> out) {
        out.accept(finding.kind() + ": " + Text.line(finding.headline()));
        out.accept("  Evidence");
        finding.evidence().forEach(fact -> out.accept("    " + Text.line(fact)));
        out.accept("  Remedy");
        for (Finding.Step step : finding.remedy()) {
            out.accept("    " + Text.line(step.advice()));
            step.commands().forEach(command -> out.accept("        " + Text.line(command)));
        }
        out.accept("");
    }
}
