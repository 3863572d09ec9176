package dev.detent.server.api;

import dev.detent.admin.diagnosis.Diagnosis;
import dev.detent.admin.diagnosis.Explanation;
import dev.detent.runtime.Engine;
import dev.detent.server.http.Call;
import dev.detent.server.http.Reply;
import dev.detent.server.http.Step;
import dev.detent.server.json.DiagnosisJson;
import dev.detent.server.json.JsonOutput;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Quantities;
import dev.detent.wire.admin.Right;
import dev.detent.wire.admin.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The routes that say how the engine is. */
final class Reports {
    private static final int MAX_AUDIT_ENTRIES = 1000;

    private final Supplier<Engine> engine;
    private final MemberStatus memberStatus;
    private final AnswerCache shared;

    Reports(Supplier<Engine> engine, MemberStatus memberStatus, AnswerCache shared) {
        this.engine = engine;
        this.memberStatus = memberStatus;
        this.shared = shared;
    }

    Step engine(Call call) throws IOException {
        Parameters.inQuery(call.request());
        return shared.answer(call, client -> {
            Map<String, String> row =
                    client.execute(AdminCommand.display(Subject.ENGINE, "")).get(0);
            return Map.of("condition", memberStatus.condition(), "engine", Quantities.typed(row));
        });
    }

    Reply audit(Call call) throws IOException {
        long limit = Parameters.inQuery(call.request(), "limit").number("limit", 1, MAX_AUDIT_ENTRIES, 100);
        call.engine().require(Right.ADMIN, ObjectType.QMGR, "");
        List<JsonOutput.Writing> entries = new ArrayList<>();
        for (String entry : engine.get().auditLog().latest((int) limit)) {
            entries.add(out -> out.writeRawValue(entry));
        }
        Collections.reverse(entries);
        return Reply.json(Map.of("entries", entries));
    }

    /** The diagnosis itself would be refused only after it had read all queues. */
    Step findings(Call call) throws IOException {
        Parameters.inQuery(call.request());
        call.engine().require(Right.MONITOR, ObjectType.QMGR, "");
        return shared.answer(call, client -> Map.of("findings", DiagnosisJson.of(Diagnosis.of(client))));
    }

    static Reply explanation(Call call) throws IOException {
        Parameters given = Parameters.inQuery(call.request(), "queue", "id");
        Explanation explanation = Explanation.of(call.engine(), given.text("queue"), given.text("id"));
        return Reply.json(DiagnosisJson.of(explanation));
    }

    static Reply attributes(Call call) {
        Subject subject = Parameters.inQuery(call.request(), "subject").constant("subject", Subject.values());
        return Reply.json(Map.of(
                "attributes",
                Schema.attributesOf(subject).stream().map(Reports::membersOf).toList()));
    }

    private static Map<String, @Nullable Object> membersOf(Attribute attribute) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        members.put("name", attribute.name());
        members.put("kind", attribute.form().kind());
        members.put("default", Quantities.typed(attribute.name(), attribute.in(Map.of())));
        members.put("words", attribute.form().words());
        members.put("least", attribute.form().least());
        members.put("most", attribute.form().most());
        members.put("form", attribute.form().describe());
        members.put("meaning", attribute.meaning());
        return members;
    }
}
