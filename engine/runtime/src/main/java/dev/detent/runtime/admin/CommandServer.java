package dev.detent.runtime.admin;

import dev.detent.admin.pcf.PcfCommands;
import dev.detent.admin.pcf.ReplyQueue;
import dev.detent.core.CommandQueue;
import dev.detent.runtime.Gateway;
import dev.detent.wire.Daemons;
import dev.detent.wire.message.EncodedMessage;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Serves the PCF commands on the command queue, one at a time, on a thread that lives only while there are some. */
public final class CommandServer {
    private static final long IDLE_SECONDS = 1;

    private final Gateway engine;
    private final ThreadPoolExecutor worker = Daemons.worker("detent-commands");

    public CommandServer(Gateway engine) {
        this.engine = engine;
        worker.setKeepAliveTime(IDLE_SECONDS, TimeUnit.SECONDS);
        worker.allowCoreThreadTimeOut(true);
        CompletableFuture<?> unused = engine.ended().thenRun(worker::shutdown);
    }

    public void awaitCommand() {
        engine.tell(owner -> owner.broker().commandQueue().take(command -> worker.execute(() -> serve(command))));
    }

    private void serve(EncodedMessage command) {
        try {
            new PcfCommands(engine.as(CommandQueue.senderOf(command)), ZoneId.systemDefault())
                    .serve(command, replies -> send(command, replies));
        } catch (IOException stopped) {
            // There is no engine left to carry a reply.
        } finally {
            awaitCommand();
        }
    }

    /** A batch waits for the log, so a long listing neither holds up the loop nor runs ahead of the disk. */
    private boolean send(EncodedMessage command, List<ReplyQueue.Reply> replies) throws IOException {
        return engine.ask((owner, answer) -> {
            boolean taken = replies.stream()
                    .allMatch(reply -> owner.broker().commandQueue().reply(command, reply.properties(), reply.body()));
            owner.fence().sync(() -> answer.accept(taken));
        });
    }
}
