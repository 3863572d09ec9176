package dev.detent.server.cli.monitoring;

import dev.detent.admin.diagnosis.Explanation;
import dev.detent.jms.AdminClient;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.JsonOption;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.server.json.DiagnosisJson;
import dev.detent.wire.Id;
import dev.detent.wire.Refusal;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Say why a message is not being delivered, and who holds it.")
public final class ExplainCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "QUEUE", description = "The queue, or an alias of it.")
    private String queue = "";

    @Parameters(index = "1", paramLabel = "MESSAGE_ID", description = "Its JMSMessageID: ID: and 48 hex digits.")
    private String id = "";

    @Mixin
    private AdminOptions engine = new AdminOptions();

    @Mixin
    private JsonOption json = new JsonOption();

    @Override
    public Integer call() throws JMSException, IOException {
        if (Id.parse(id) == null) {
            throw new Failure(Exit.USAGE, "A message ID is ID: and 48 lower-case hex digits.");
        }
        try (AdminClient admin = engine.open()) {
            Explanation explanation = Explanation.of(admin.administrator(), queue, id);
            if (json.isWanted()) {
                json.print(DiagnosisJson.of(explanation));
            } else {
                explanation.lines().forEach(line -> Output.line(Text.line(line)));
            }
            return (explanation.found() ? Exit.DONE : Exit.INCOMPLETE).code;
        } catch (Refusal refusal) {
            throw new Failure(Exit.FAILED, refusal.reason());
        }
    }
}
