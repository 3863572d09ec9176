package dev.detent.server.http;

import dev.detent.wire.Logbook;
import dev.detent.wire.Refusal;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What answers each method and path. All are added before the port opens. A {@code GET} also serves {@code HEAD}. */
public final class Routes {
    private static final Logbook LOG = Logbook.of(Routes.class);

    /** The {@link Step.Work} for a request. */
    public interface Handler<T> {
        Step answer(T request) throws IOException;
    }

    /** Says why a handler could not reach the engine. */
    public interface Outages {
        Problem explain(String cause) throws IOException;
    }

    private final Handler<Request> otherwise;
    private final Map<String, Function<Request, CompletableFuture<Reply>>> probes = new HashMap<>();
    private final Map<String, Map<HttpMethod, Handler<Request>>> handlers = new TreeMap<>();
    private final Callers callers;
    private Outages outages = cause -> new Problem(Problem.Kind.UNAVAILABLE, cause);

    /** What no route has is looked for among the class path's files whose names start with {@code files}. */
    public Routes(Callers callers, String files) {
        this.callers = callers;
        this.otherwise = new StaticFiles(files);
    }

    /** A {@code GET} for anyone, begun on the port's loop, so that it needs no free worker. It must not wait. */
    public void onLoop(String path, Function<Request, CompletableFuture<Reply>> probe) {
        probes.put(path, probe);
        open(HttpMethod.GET, path, request -> probe.apply(request).join());
    }

    /** For a caller who has proved who it is. The engine decides what that caller may do. */
    public void get(String path, Handler<Call> handler) {
        open(HttpMethod.GET, path, request -> callers.identify(request, handler));
    }

    public void post(String path, Handler<Call> handler) {
        open(HttpMethod.POST, path, request -> callers.identify(request, handler));
    }

    /** For anyone. */
    public void open(HttpMethod method, String path, Handler<Request> handler) {
        handlers.computeIfAbsent(path, first -> new TreeMap<>()).put(method, handler);
    }

    public void explainOutagesWith(Outages explainer) {
        outages = explainer;
    }

    /** Each as {@code GET /path}. */
    public List<String> list() {
        return handlers.entrySet().stream()
                .flatMap(path -> path.getValue().keySet().stream().map(method -> method + " " + path.getKey()))
                .toList();
    }

    @Nullable
    CompletableFuture<Reply> probe(Request request) {
        Function<Request, CompletableFuture<Reply>> probe = probes.get(request.path());
        return probe != null && methodOf(request).equals(HttpMethod.GET) ? probe.apply(request) : null;
    }

    /** Turns each kind of failure into its reply. */
    Step run(String label, Step.Work work) {
        try {
            return explainingOutages(work);
        } catch (Problem problem) {
            return problem.reply();
        } catch (Refusal refusal) {
            return Problem.of(refusal).reply();
        } catch (IOException e) {
            return new Problem(Problem.Kind.UNAVAILABLE, String.valueOf(e.getMessage())).reply();
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            LOG.write("DET5101E", "Could not answer " + label, e);
            return new Problem(Problem.Kind.INTERNAL, "The request met a fault, which the engine's log shows").reply();
        }
    }

    Step answer(Request request) throws IOException {
        Map<HttpMethod, Handler<Request>> methods = handlers.get(request.path());
        if (methods == null) {
            return otherwise.answer(request);
        }
        Handler<Request> handler = methods.get(methodOf(request));
        if (handler != null) {
            return handler.answer(request);
        }
        String allowed = String.join(
                ", ", methods.keySet().stream().map(HttpMethod::name).toList());
        return new Problem(Problem.Kind.METHOD_NOT_ALLOWED, "This path takes " + allowed)
                .reply()
                .with(HttpHeaderNames.ALLOW, allowed);
    }

    static HttpMethod methodOf(Request request) {
        return request.method().equals(HttpMethod.HEAD) ? HttpMethod.GET : request.method();
    }

    private Step explainingOutages(Step.Work work) throws IOException {
        try {
            return work.run();
        } catch (IOException e) {
            throw outages.explain(String.valueOf(e.getMessage()));
        }
    }
}
