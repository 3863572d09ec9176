package dev.detent.server.api;

import dev.detent.runtime.Condition;
import dev.detent.server.http.Call;
import dev.detent.server.http.Callers;
import dev.detent.server.http.Problem;
import dev.detent.server.http.Reply;
import dev.detent.server.http.Request;
import dev.detent.server.http.Step;
import dev.detent.wire.Login;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** The routes of the console's sessions. */
final class SignIn {
    private final Callers callers;
    private final MemberStatus memberStatus;
    private final String engineName;

    SignIn(Callers callers, MemberStatus memberStatus, String engineName) {
        this.callers = callers;
        this.memberStatus = memberStatus;
        this.engineName = engineName;
    }

    Step begin(Request request) throws IOException {
        if (request.body().length > Callers.MAX_LOGIN_BYTES) {
            throw new Problem(Problem.Kind.TOO_LARGE, "A sign-in may have " + Callers.MAX_LOGIN_BYTES + " bytes");
        }
        Parameters given = Parameters.inBody(request, "user", "password", "code");
        return given.oneOf("password", "code").equals("code")
                ? welcome(callers.signInByCode(request, given.text("code")))
                : callers.signInByPassword(
                        request, new Login(given.text("user"), given.text("password")), this::welcome);
    }

    Reply describe(Call call) throws IOException {
        Parameters.inQuery(call.request());
        return Reply.json(factsOf(call));
    }

    Step end(Request request) throws IOException {
        Reply done = Reply.json(Map.of());
        return callers.signOut(request) ? done : callers.identify(request, call -> done);
    }

    Reply issueCode(Call call) {
        Parameters.inBody(call.request());
        return Reply.json(Map.of("code", callers.issueCode(call), "expiresIn", Callers.CODE_LIFETIME.toSeconds()));
    }

    private Reply welcome(Callers.SignedIn signedIn) throws IOException {
        Map<String, Object> answer = factsOf(signedIn.call());
        answer.put("session", signedIn.session());
        return Reply.json(answer);
    }

    private Map<String, Object> factsOf(Call call) throws IOException {
        Condition condition = memberStatus.condition();
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put(
                "user", call.principal().hasAdminToken() ? "" : call.principal().name());
        facts.put("engine", engineName);
        facts.put("condition", condition);
        if (condition == Condition.STANDBY) {
            memberStatus.active().ifPresent(address -> facts.put("active", address));
        }
        return facts;
    }
}
