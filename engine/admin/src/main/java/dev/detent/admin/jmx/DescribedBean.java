package dev.detent.admin.jmx;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.StandardMBean;

/** The MXBean, with the descriptions and parameter names that a console shows. */
final class DescribedBean extends StandardMBean {
    DescribedBean(AdministrationMXBean operations) {
        super(operations, AdministrationMXBean.class, true);
    }

    @Override
    protected String getDescription(MBeanOperationInfo operation) {
        return Objects.requireNonNull(method(operation).getAnnotation(Help.class))
                .value();
    }

    @Override
    protected String getParameterName(MBeanOperationInfo operation, MBeanParameterInfo parameter, int index) {
        return method(operation).getParameters()[index].getName();
    }

    private static Method method(MBeanOperationInfo operation) {
        return Arrays.stream(AdministrationMXBean.class.getMethods())
                .filter(method -> method.getName().equals(operation.getName()))
                .findFirst()
                .orElseThrow();
    }
}
