package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Ports;
import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.RunningEngine;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each member's data folder has the member's name. No step needs a timeout, so none is short enough for a busy machine to pass. */
class RaftCommandTest {
    @TempDir
    Path folder;

    private final Map<String, Run> members = new HashMap<>();
    private final Map<String, String> peers = new HashMap<>();

    @AfterEach
    void killAll() {
        members.values().forEach(Run::kill);
        members.clear();
    }

    @Test
    void aStoreMovesIntoAGroupAndOutlivesAHandoverAReplacementAndTheLossOfItsMajority() throws Exception {
        try (EngineProcess single = EngineProcess.start(folder)) {
            send("data", "from the file store");
            assertThat(run("raft handover").exitsWith(1).err()).contains("Only a Raft group can hand over");
            single.run().terminate().exitsWith(0);
        }
        run("restore data " + settings("a", "abc")).exitsWith(0);
        start("abc", "a", "b", "c");
        awaitActive("is held");
        run("release --data b").exitsWith(0);
        send("b", "before the handover");

        assertThat(run("raft handover --data b c").exitsWith(0).out()).contains("The member c is active");
        send("a", "before the replacement");

        members.remove("a").kill();
        start("bcd", "d");
        assertThat(run("raft replace --data c a " + peer("d")).exitsWith(0).out())
                .contains("The member d has replaced a");
        members.remove("b").kill();
        send("c", "confirmed by c and d");

        assertThat(run("raft recover --data d --force").exitsWith(4).err()).contains("Stop it first");
        killAll();
        assertThat(run("raft recover --data d").exitsWith(0).out()).contains("INDEX", "Nothing has changed");
        run("raft recover --data d --force").exitsWith(0);
        start("def", "d", "e", "f");
        awaitActive("is held");
        run("release --data e").exitsWith(0);

        assertThat(receiveRepeats("f"))
                .containsExactly(
                        "from the file store", "before the handover", "before the replacement", "confirmed by c and d");
        start("bcd", "c");
        assertThat(members.get("c").exitsWith(1).err()).contains("A forced recovery has made a new group");
    }

    private void start(String group, String... ids) throws IOException {
        for (String id : ids) {
            members.put(
                    id, run("start --set port=0 --set http.port=0 --set heartbeat.timeout=60s " + settings(id, group)));
        }
    }

    private void awaitActive(String words) {
        members.values().forEach(member -> member.awaitOutput("is a standby"));
        await().atMost(Run.PATIENCE)
                .until(() -> members.values().stream()
                        .anyMatch(member -> member.out().contains(words)));
    }

    private String settings(String id, String group) {
        return "--data " + id + " --set store=raft --set store.raft.election-timeout=60s --set store.raft.id=" + id
                + " --set store.raft.peers="
                + Stream.of(group.split("")).map(this::peer).collect(Collectors.joining(","));
    }

    private String peer(String id) {
        return peers.computeIfAbsent(id, unused -> id + "@127.0.0.1:" + Ports.reserve());
    }

    private JMSContext connect(String member) throws IOException {
        return new DetentConnectionFactory(
                        RunningEngine.read(folder.resolve(member)).url() + "?sib.trm.linger=60s")
                .createContext();
    }

    private void send(String member, String text) throws IOException {
        try (JMSContext context = connect(member)) {
            context.createProducer().send(context.createQueue("orders"), text);
        }
    }

    private List<String> receiveRepeats(String member) throws IOException, JMSException {
        List<String> texts = new ArrayList<>();
        try (JMSContext context = connect(member)) {
            JMSConsumer consumer = context.createConsumer(context.createQueue("orders"));
            for (Message next = consumer.receiveNoWait(); next != null; next = consumer.receiveNoWait()) {
                assertThat(next.getJMSRedelivered()).isTrue();
                texts.add(next.getBody(String.class));
            }
        }
        return texts;
    }

    private Run run(String words) throws IOException {
        return new Run(Run.withJavaOption("-Dsib.trm.linger=60s", Run.launcher(folder, words.split(" "))), folder);
    }
}
