package dev.detent.server.cli.admin;

import dev.detent.admin.mqsc.Dump;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.wire.AdminCommand;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "dump", description = "Print an engine's configuration as the MQSC that recreates it.")
public final class DumpCommand implements Callable<Integer> {
    @Option(
            names = {"-a", "--all"},
            description = "Write every attribute, also those that are as in a new engine.")
    private boolean all;

    @Mixin
    private AdminOptions engine = new AdminOptions();

    /** Writes nothing unless it has everything, since a part would pass for the whole. */
    @Override
    public Integer call() throws JMSException {
        StringJoiner script = new StringJoiner("\n");
        Output.line(engine.connect(AdminCommand.Verb.DISPLAY, admin -> {
            try {
                Dump.write(
                        admin.administrator(), all, line -> script.add(Output.isTerminal() ? Text.line(line) : line));
            } catch (IOException e) {
                throw Failure.of(e);
            }
            return script.toString();
        }));
        return Exit.DONE.code;
    }
}
