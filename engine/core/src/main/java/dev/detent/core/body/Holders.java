package dev.detent.core.body;

import static java.util.stream.Collectors.joining;

import dev.detent.core.index.MessageIndex;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.State;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** Names the queues that hold a damaged message. It looks at every entry, so it is only for an engine that must stop. */
public final class Holders {
    private static final int MOST_NAMED = 3;

    private Holders() {}

    /** A sentence, or empty if no queue has the message or piece yet. */
    public static String describe(State state, long number) {
        MessageIndex messages = state.messages();
        LongSet wholes = LongOpenHashSet.of(number);
        messages.largeMessages()
                .longStream()
                .filter(large -> messages.piecesOf(large).contains(number))
                .forEach(wholes::add);
        Set<MessageQueue> queues = new LinkedHashSet<>();
        for (MessageQueue queue : state.catalog().all()) {
            queue.backlog().forEach(entry -> {
                if (wholes.contains(entry.message())) {
                    queues.add(queue);
                }
            });
        }
        String named = queues.stream()
                .limit(MOST_NAMED)
                .map(queue -> queue.definition().describe())
                .collect(joining(", the "));
        String more = queues.size() > MOST_NAMED ? " and " + (queues.size() - MOST_NAMED) + " more" : "";
        return queues.isEmpty() ? "" : "It is on the " + named + more + ".";
    }
}
