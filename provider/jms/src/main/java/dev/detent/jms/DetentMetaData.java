package dev.detent.jms;

import jakarta.jms.ConnectionMetaData;
import java.lang.module.ModuleDescriptor;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Optional;

/** Names the provider and the specification that it follows. */
final class DetentMetaData implements ConnectionMetaData {
    /** The build for Java EE 8 renames the API's package, and changes nothing else. */
    private static final boolean JAVAX =
            ConnectionMetaData.class.getPackageName().equals("javax.jms");

    private final String version = versionOfTheJar();

    /** On the module path the manifest is not read. Classes outside a jar have no version. */
    private static String versionOfTheJar() {
        ModuleDescriptor module = DetentMetaData.class.getModule().getDescriptor();
        return Optional.ofNullable(DetentMetaData.class.getPackage().getImplementationVersion())
                .or(() -> module == null ? Optional.empty() : module.rawVersion())
                .orElse("0.0");
    }

    @Override
    public String getJMSVersion() {
        return getJMSMajorVersion() + "." + getJMSMinorVersion();
    }

    @Override
    public int getJMSMajorVersion() {
        return JAVAX ? 2 : 3;
    }

    @Override
    public int getJMSMinorVersion() {
        return JAVAX ? 0 : 1;
    }

    @Override
    public String getJMSProviderName() {
        return "Detent";
    }

    @Override
    public String getProviderVersion() {
        return version;
    }

    @Override
    public int getProviderMajorVersion() {
        return versionPart(0);
    }

    @Override
    public int getProviderMinorVersion() {
        return versionPart(1);
    }

    @Override
    public Enumeration<String> getJMSXPropertyNames() {
        return Collections.enumeration(List.of("JMSXDeliveryCount", "JMSXGroupID", "JMSXGroupSeq", "JMSXUserID"));
    }

    private int versionPart(int index) {
        return Integer.parseInt(version.split("\\D+", -1)[index]);
    }
}
