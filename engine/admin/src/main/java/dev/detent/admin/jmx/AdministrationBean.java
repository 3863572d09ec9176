package dev.detent.admin.jmx;

import dev.detent.wire.settings.Registration;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.MBeanException;
import javax.management.MBeanInfo;
import javax.management.ReflectionException;
import org.jspecify.annotations.Nullable;

/** Stands in for the {@link AdministrationMXBean} until it is used, since introspecting it would slow every start. */
public final class AdministrationBean implements DynamicMBean {

    private final Authenticator authenticator;
    private @Nullable Thread registrar = Thread.currentThread();
    private @Nullable DynamicMBean real;

    private AdministrationBean(Authenticator authenticator) {

        this.authenticator = authenticator;
    }

    /** Registers {@code dev.detent:type=Administration,name=NAME}, as {@link Registration} says. */
    public static Registration register(String name, Authenticator authenticator) {
        AdministrationBean bean = new AdministrationBean(authenticator);
        Registration registration = new Registration();
        registration.register(bean, "type=Administration", name);
        bean.registrar = null;
        return registration;
    }

    @Override
    public MBeanInfo getMBeanInfo() {
        // The MBean server asks during the registration, but only for the class name.
        return Thread.currentThread().equals(registrar)
                ? new MBeanInfo(getClass().getName(), null, null, null, null, null)
                : real().getMBeanInfo();
    }

    @Override
    public Object invoke(String operation, Object[] arguments, String[] types)
            throws MBeanException, ReflectionException {
        return real().invoke(operation, arguments, types);
    }

    @Override
    public Object getAttribute(String name) throws AttributeNotFoundException {
        throw new AttributeNotFoundException(name);
    }

    @Override
    public void setAttribute(Attribute attribute) throws AttributeNotFoundException {
        throw new AttributeNotFoundException(attribute.getName());
    }

    @Override
    public AttributeList getAttributes(String[] names) {
        return new AttributeList();
    }

    @Override
    public AttributeList setAttributes(AttributeList attributes) {
        return new AttributeList();
    }

    private synchronized DynamicMBean real() {
        if (real == null) {
            real = new DescribedBean(new Operations(authenticator));
        }
        return real;
    }
}
