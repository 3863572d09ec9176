package dev.detent.it.servers.site;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.LocatableEvent;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.EventRequestManager;
import com.sun.jdi.request.StepRequest;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Freezes the server's transactions in the middle of two-phase commit. Breakpoints reach what no wrapper in an
 * application could, such as the resource that an adapter gives the container for a delivery.
 */
public final class Debugger {
    /** The moments of a transaction with two resources, in the order in which its manager calls them. */
    public enum Step {
        BEFORE_FIRST_PREPARE("prepare", 1, false),
        AFTER_FIRST_PREPARE("prepare", 1, true),
        AFTER_LAST_PREPARE("prepare", 2, true),
        BEFORE_FIRST_COMMIT("commit", 1, false),
        AFTER_FIRST_COMMIT("commit", 1, true),
        AFTER_LAST_COMMIT("commit", 2, true);

        private final String method;
        private final int call;
        private final boolean returned;

        Step(String method, int call, boolean returned) {
            this.method = method;
            this.call = call;
            this.returned = returned;
        }

        /** Whether the manager has logged its decision to commit. */
        public boolean decided() {
            return method.equals("commit");
        }
    }

    private static final List<String> RESOURCES =
            List.of("dev.detent.jms.protocol.SessionXaResource", "org.h2.jdbcx.JdbcXAConnection");

    private final VirtualMachine server;
    private final EventRequestManager requests;

    Debugger(int port) throws Exception {
        AttachingConnector socket = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(connector -> connector.name().equals("com.sun.jdi.SocketAttach"))
                .findAny()
                .orElseThrow();
        Map<String, Connector.Argument> arguments = socket.defaultArguments();
        arguments.get("hostname").setValue(Site.LOOPBACK);
        arguments.get("port").setValue(String.valueOf(port));
        server = socket.attach(arguments);
        requests = server.eventRequestManager();
    }

    /**
     * Stops, for good, the thread of the transaction that {@code cause} starts. No other transaction may be under way,
     * and an earlier one must have loaded the resources' classes.
     */
    public void freeze(Step step, Cause cause) throws Exception {
        for (String resource : RESOURCES) {
            for (ReferenceType type : server.classesByName(resource)) {
                type.methodsByName(step.method).stream()
                        .filter(method -> method.isPublic())
                        .forEach(method -> enable(requests.createBreakpointRequest(method.location())));
            }
        }
        cause.run();
        EventSet stop = nextStop(step);
        for (int call = 1; call < step.call; call++) {
            stop.resume();
            stop = nextStop(step);
        }
        requests.deleteAllBreakpoints();
        if (step.returned) {
            LocatableEvent entered = (LocatableEvent) stop.eventIterator().next();
            StepRequest leave =
                    requests.createStepRequest(entered.thread(), StepRequest.STEP_MIN, StepRequest.STEP_OUT);
            enable(leave);
            stop.resume();
            nextStop(step);
            requests.deleteEventRequest(leave);
        }
    }

    public interface Cause {
        void run() throws Exception;
    }

    private EventSet nextStop(Step step) throws InterruptedException {
        return Objects.requireNonNull(
                server.eventQueue().remove(Site.PATIENCE.toMillis()), "No transaction came to " + step);
    }

    private static void enable(EventRequest request) {
        request.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        request.enable();
    }
}
