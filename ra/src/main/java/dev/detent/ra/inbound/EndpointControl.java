package dev.detent.ra.inbound;

import dev.detent.wire.Logbook;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** An endpoint's MBean, on the platform's MBean server. */
final class EndpointControl implements EndpointMXBean {
    private static final Logbook LOG = Logbook.of(EndpointControl.class);

    private final Activation activation;
    private @Nullable ObjectName registered;

    EndpointControl(Activation activation) {
        this.activation = activation;
    }

    /** A second endpoint of the same name, as while an application is replaced, gets a number as well. */
    void register(String bean, String name) throws JMException {
        String plain = "dev.detent:type=Endpoint,bean=" + bean + ",name=" + ObjectName.quote(name);
        for (int number = 1; registered == null; number++) {
            ObjectName candidate = new ObjectName(number == 1 ? plain : plain + ",number=" + number);
            try {
                ManagementFactory.getPlatformMBeanServer().registerMBean(this, candidate);
                registered = candidate;
            } catch (InstanceAlreadyExistsException taken) {
                LOG.log(Level.DEBUG, "{0} is taken", candidate);
            }
        }
    }

    void unregister() {
        try {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(registered);
        } catch (JMException e) {
            LOG.write("DET6109W", "The MBean " + registered + " could not be removed", e);
        }
    }

    @Override
    public State getState() {
        return activation.state();
    }

    @Override
    public String getDestination() {
        return activation.destination();
    }

    @Override
    public @Nullable String getPauseReason() {
        return activation.pauseReason();
    }

    @Override
    public @Nullable String getProblem() {
        return activation.problem();
    }

    @Override
    public @Nullable String getLastFailure() {
        return activation.tracker().lastFailure();
    }

    @Override
    public int getMaxConcurrency() {
        return activation.settings().concurrency();
    }

    @Override
    public int getThreads() {
        return activation.workers().threads();
    }

    @Override
    public long getDelivered() {
        return activation.tracker().delivered();
    }

    @Override
    public long getFailed() {
        return activation.tracker().failed();
    }

    @Override
    public long getSequentialFailures() {
        return activation.tracker().failedInARow();
    }

    @Override
    public void pause() {
        activation.pause("An administrator paused it", "DET6104I");
        activation.workers().awaitGone(activation.settings().stopTimeout());
    }

    @Override
    public void resume() {
        activation.resume();
    }

    @Override
    public void resumeAndBlameMessages() {
        activation.tracker().blameMessages();
        activation.resume();
    }
}
