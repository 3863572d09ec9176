package dev.detent.server.api;

import dev.detent.server.http.Call;
import dev.detent.server.http.Reply;
import dev.detent.server.messagefile.NewMessage;
import dev.detent.wire.Id;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** The route that sends a message. */
final class Sending {
    private final long incarnation = new SecureRandom().nextLong();
    private final AtomicLong sent = new AtomicLong();

    Reply send(Call call) throws IOException {
        Id id = new Id(incarnation, 0, sent.incrementAndGet());
        call.engine()
                .send(Parameters.readBody(call.request(), in -> NewMessage.read(in, id, System.currentTimeMillis())));
        return Reply.json(Map.of("id", id.toString()));
    }
}
