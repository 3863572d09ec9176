package dev.detent.server.api;

import dev.detent.runtime.Engine;
import dev.detent.server.http.Callers;
import dev.detent.server.http.Routes;
import io.netty.handler.codec.http.HttpMethod;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** The table of routes. */
public final class Api {
    public static final String ROOT = "/api/v1/";

    private Api() {}

    public static void addTo(
            Routes routes, Callers callers, Supplier<Engine> engine, String engineName, LongSupplier nanoTime) {
        MemberStatus memberStatus = new MemberStatus(engine);
        routes.explainOutagesWith(memberStatus::explain);

        SignIn signIn = new SignIn(callers, memberStatus, engineName);
        routes.open(HttpMethod.POST, ROOT + "session", signIn::begin);
        routes.get(ROOT + "session", signIn::describe);
        routes.open(HttpMethod.DELETE, ROOT + "session", signIn::end);
        routes.post(ROOT + "sign-in-codes", signIn::issueCode);

        AnswerCache shared = new AnswerCache(() -> engine.get().auditLog().changes(), nanoTime);
        Reports reports = new Reports(engine, memberStatus, shared);
        routes.get(ROOT + "engine", reports::engine);
        routes.get(ROOT + "findings", reports::findings);
        routes.get(ROOT + "attributes", Reports::attributes);
        routes.get(ROOT + "audit", reports::audit);
        routes.get(ROOT + "message/explanation", Reports::explanation);

        routes.post(ROOT + "commands", Commands::run);
        routes.post(ROOT + "mqsc", Commands::runMqsc);

        Listings listings = new Listings(memberStatus, shared, nanoTime);
        Listings.SUBJECTS.forEach((path, subject) -> routes.get(ROOT + path, call -> listings.list(call, subject)));

        Browsing browsing = new Browsing(nanoTime);
        routes.get(ROOT + "messages", browsing::list);
        routes.get(ROOT + "message", Browsing::show);
        routes.get(ROOT + "message/body", Browsing::download);
        routes.post(ROOT + "messages", new Sending()::send);

        Transfers transfers = new Transfers(nanoTime);
        routes.post(ROOT + "messages/move", transfers::move);
        routes.post(ROOT + "messages/redrive", transfers::redrive);
        routes.post(ROOT + "messages/delete", transfers::delete);
    }
}
