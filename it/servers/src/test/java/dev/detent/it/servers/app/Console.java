package dev.detent.it.servers.app;

import static java.util.stream.Collectors.joining;

import jakarta.annotation.Resource;
import jakarta.ejb.EJB;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Does inside the server what a test outside it asks for, as {@code /console/OPERATION?ARGUMENT}. */
@WebServlet("/console/*")
public class Console extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @EJB
    private Teller teller;

    @Resource(name = "jms/audit", lookup = "jms/audit")
    private ConnectionFactory audit;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        try {
            response.getWriter().print(run(request.getPathInfo(), request.getQueryString()));
        } catch (JMException | RuntimeException e) {
            response.setStatus(HttpServletResponse.SC_INTERNAL_SERVER_ERROR);
            e.printStackTrace(response.getWriter());
        }
    }

    private Object run(String operation, String argument) throws JMException {
        MBeanServer jmx = ManagementFactory.getPlatformMBeanServer();
        switch (operation) {
            case "/state" -> {
                return jmx.getAttribute(endpoint(jmx, argument), "State");
            }
            case "/threads" -> {
                return adapterThreads();
            }
            case "/resume" -> jmx.invoke(endpoint(jmx, argument), "resume", null, null);
            case "/pay" -> teller.pay(argument);
            case "/audit" -> {
                try (JMSContext context = audit.createContext()) {
                    context.createProducer().send(context.createQueue("audit"), argument);
                }
            }
            default -> throw new IllegalArgumentException("No such operation: " + operation);
        }
        return "";
    }

    private static ObjectName endpoint(MBeanServer jmx, String bean) throws JMException {
        return jmx.queryNames(new ObjectName("dev.detent:type=Endpoint,bean=" + bean + ",*"), null)
                .iterator()
                .next();
    }

    /** For each thread that is in Detent's code, whoever made it, the frame by which it entered. */
    private static String adapterThreads() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(stack -> Stream.of(stack)
                        .filter(frame -> frame.getClassName().matches("dev\\.detent\\.(?!it\\.).*"))
                        .reduce((inner, outer) -> outer)
                        .stream())
                .map(frame -> frame.getClassName() + "." + frame.getMethodName())
                .collect(joining("\n"));
    }
}
