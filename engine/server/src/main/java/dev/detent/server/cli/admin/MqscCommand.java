package dev.detent.server.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.admin.mqsc.Session;
import dev.detent.admin.mqsc.syntax.ScriptLines;
import dev.detent.jms.AdminClient;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.server.cli.access.EngineStatus;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.admin.Administrator;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "mqsc",
        description = "Run IBM MQ's MQSC commands from standard input or a file, or type them.",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            " 0:Every command succeeded.",
            "10:A command failed or had a syntax error. The others were run.",
            "20:The script was not run, or not to its end."
        })
public final class MqscCommand implements Callable<Integer> {
    public static final int NOT_RUN = 20;
    private static final int SOME_FAILED = 10;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "The script. Default: standard input")
    private @Nullable Path file;

    @Option(
            names = {"-v", "--check"},
            description = "Only check the commands. Needs no engine.")
    private boolean check;

    @Option(
            names = {"-e", "--no-echo"},
            description = "Do not repeat each command in the output.")
    private boolean silent;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1252. Default: UTF-8")
    private Charset encoding = UTF_8;

    @Mixin
    private AdminOptions engine = new AdminOptions();

    @Override
    public Integer call() throws IOException, JMSException {
        if (file != null && Files.isDirectory(file)) {
            throw new Failure(Exit.USAGE, file + " is a folder, not a script");
        }
        try (InputStream script = file == null ? System.in : Files.newInputStream(file)) {
            boolean clean = check
                    ? run(script, null)
                    : engine.connect(AdminCommand.Verb.ALTER, admin -> run(script, greeted(admin)));
            return clean ? Exit.DONE.code : SOME_FAILED;
        }
    }

    /** Also finds a login that may not administer, before any command could be in doubt. */
    private static Administrator greeted(AdminClient admin) throws JMSException {
        String name = EngineStatus.of(admin).get("NAME");
        Output.line(Text.line("Starting MQSC for queue manager " + name + ".") + "\n");
        return admin.administrator();
    }

    private boolean run(InputStream script, @Nullable Administrator admin) {
        boolean typed = file == null && Boolean.getBoolean("detent.interactive");
        Session session = new Session(admin, text -> Output.write(text.getBytes(UTF_8)), !silent && !typed);
        try {
            if (!typed) {
                return session.run(ScriptLines.of(script, encoding));
            }
            try (MqscPrompt prompt = MqscPrompt.open(admin)) {
                Output.line("Type MQSC commands, and END to leave. Tab completes a word.");
                return session.run(prompt);
            }
        } catch (IOException e) {
            throw Failure.of(e);
        }
    }
}
