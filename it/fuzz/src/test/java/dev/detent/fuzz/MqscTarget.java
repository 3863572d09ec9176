package dev.detent.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.admin.mqsc.Dump;
import dev.detent.runtime.Sandbox;
import dev.detent.wire.admin.Attribute;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The input is a script. What it defines must survive a restart, and a dump into another engine. */
final class MqscTarget extends EngineTarget {
    private static final List<String> SEEDS = List.of(
            Samples.OBJECTS,
            "* A comment\r\nDEF QL('a b') DESCR('it''s +\r\n  long') -\r\n NOSHARE DEFPSIST(YES) REPLACE ;\r\nEND",
            "DEFINE QLOCAL(Q)\nDEFINE QLOCAL(L) LIKE(Q)\nMOVE QLOCAL(Q) TOQLOCAL(L) TYPE(ADD)\nCLEAR QLOCAL(L)",
            "DEFINE QMODEL(M) DEFTYPE(TEMPDYN)\nALTER QMODEL(M) MAXMSGL(9)\nDELETE QMODEL(M)",
            "DEFINE QLOCAL(Q)\nRESET QSTATS(Q)\nDISPLAY QSTATUS(*) WHERE(CURDEPTH GE 0) ALL\nDELETE QLOCAL(Q) PURGE",
            "DISPLAY QUEUE(S*) WHERE(DESCR NL 'a*') MAXDEPTH\nDISPLAY QMGR ALL\nDISPLAY QMSTATUS\nPING QMGR",
            "DEFINE TOPIC(T) TOPICSTR('t') RETSIZE(9)\nDEFINE SUB(S) TOPICOBJ(T) TOPICSTR('#') CLIENTID('c')\n"
                    + "DISPLAY SBSTATUS(*)\nDISPLAY TPSTATUS('#')\nALTER TOPIC(T) PUB(DISABLED)",
            "DEFINE QLOCAL(X) USAGE(XMITQ)\nDEFINE CHANNEL(C) CHLTYPE(SDR) CONNAME('b.invalid(1)') XMITQ(X)\n"
                    + "START CHANNEL(C)\nDISPLAY CHSTATUS(*)\nSTOP CHANNEL(C) MODE(FORCE)\nRESET CHANNEL(C)",
            "SET AUTHREC PROFILE('a.**') OBJTYPE(QUEUE) GROUP('g') AUTHADD(PUT,GET) AUTHRMV(BROWSE)\nDISPLAY AUTHREC",
            "SUSPEND QMGR MODE(DRAIN)\nRESUME QMGR\nREFRESH SECURITY\nALTER QMGR DEADQ(D)");

    @Override
    List<byte[]> seeds() {
        return Samples.utf8(SEEDS);
    }

    @Override
    List<byte[]> dictionary() {
        List<String> words = new ArrayList<>(SEEDS);
        words.add("CONN(*) TYPE(HANDLE) RESOLVE INDOUBT('1:0a:0b') ACTION(COMMIT) REINSTATE ENTAUTH PRINCIPAL('p')");
        for (Attribute attribute : Attribute.values()) {
            words.add(attribute + "(1) " + attribute + "(Q)");
            attribute.form().words().forEach(word -> words.add(attribute + "(" + word + ")"));
        }
        List<byte[]> pieces = new ArrayList<>(Samples.wordsOf(words));
        pieces.addAll(Samples.utf8(SEEDS.stream()
                .flatMap(String::lines)
                .map(line -> "\n" + line + "\n")
                .toList()));
        return pieces;
    }

    @Override
    boolean take(byte[] input) throws IOException {
        LateEngine engine = new LateEngine(() -> new Sandbox().start());
        StringBuilder output = new StringBuilder();
        boolean clean = Samples.run(input, engine, output);
        require(
                output.chars().allMatch(letter -> letter == '\n' || letter == '\t' || !Character.isISOControl(letter)),
                "The output is safe to show",
                output);
        if (engine.changed() != null) {
            requireLasting(engine.changed());
        }
        return clean;
    }

    static void requireLasting(Sandbox engine) throws IOException {
        String dump = dump(engine);
        engine.restart();
        require(dump(engine).equals(dump), "A restart keeps the objects", dump);
        Sandbox other = new Sandbox().start();
        StringBuilder output = new StringBuilder();
        require(Samples.run(dump.getBytes(UTF_8), other, output), "A dump can be loaded", output);
        require(dump(other).equals(dump), "A dump makes the same objects", dump + dump(other));
    }

    private static String dump(Sandbox engine) throws IOException {
        StringBuilder script = new StringBuilder();
        Dump.write(engine, false, line -> script.append(line).append('\n'));
        return script.toString();
    }
}
