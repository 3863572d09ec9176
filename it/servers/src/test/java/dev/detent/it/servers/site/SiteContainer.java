package dev.detent.it.servers.site;

import static dev.detent.it.servers.site.Site.DATABASE;
import static dev.detent.it.servers.site.Site.ENGINE;
import static dev.detent.it.servers.site.Site.SERVER;

import org.jboss.arquillian.container.spi.client.container.ContainerConfiguration;
import org.jboss.arquillian.container.spi.client.container.DeployableContainer;
import org.jboss.arquillian.container.spi.client.container.DeploymentException;
import org.jboss.arquillian.container.spi.client.container.LifecycleException;
import org.jboss.arquillian.container.spi.client.protocol.ProtocolDescription;
import org.jboss.arquillian.container.spi.client.protocol.metadata.HTTPContext;
import org.jboss.arquillian.container.spi.client.protocol.metadata.ProtocolMetaData;
import org.jboss.arquillian.container.spi.client.protocol.metadata.Servlet;
import org.jboss.arquillian.core.spi.LoadableExtension;
import org.jboss.arquillian.protocol.servlet5.ServletMethodExecutor;
import org.jboss.shrinkwrap.api.Archive;

/**
 * The site as Arquillian sees it. The servers' own Arquillian containers are not used, because the suite needs the
 * process, to kill and restart it, and because Liberty's needs a JMX port that is open on every interface.
 */
public final class SiteContainer implements DeployableContainer<SiteContainer.Configuration> {
    public static final class Extension implements LoadableExtension {
        @Override
        public void register(ExtensionBuilder builder) {
            builder.service(DeployableContainer.class, SiteContainer.class);
        }
    }

    public static final class Configuration implements ContainerConfiguration {
        @Override
        public void validate() {}
    }

    @Override
    public Class<Configuration> getConfigurationClass() {
        return Configuration.class;
    }

    @Override
    public ProtocolDescription getDefaultProtocol() {
        return new ProtocolDescription("Servlet 5.0");
    }

    @Override
    public void start() throws LifecycleException {
        try {
            DATABASE.start();
            if (!ENGINE.hosted()) {
                ENGINE.start();
            }
            SERVER.install();
        } catch (Exception e) {
            throw new LifecycleException("The site did not start", e);
        }
    }

    @Override
    public void stop() {
        SERVER.kill();
        ENGINE.stop();
        DATABASE.stop();
    }

    @Override
    public ProtocolMetaData deploy(Archive<?> archive) throws DeploymentException {
        try {
            SERVER.deploy(archive);
        } catch (Exception e) {
            throw new DeploymentException(e.getMessage(), e);
        }
        Servlet runner = new Servlet(ServletMethodExecutor.ARQUILLIAN_SERVLET_NAME, AppServer.nameOf(archive));
        return new ProtocolMetaData().addContext(new HTTPContext(Site.LOOPBACK, SERVER.httpPort).add(runner));
    }

    @Override
    public void undeploy(Archive<?> archive) throws DeploymentException {
        try {
            SERVER.undeploy(archive);
        } catch (Exception e) {
            throw new DeploymentException(e.getMessage(), e);
        }
    }
}
