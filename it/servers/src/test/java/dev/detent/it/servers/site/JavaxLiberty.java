package dev.detent.it.servers.site;

import java.nio.file.Path;

/** Liberty as a Java EE 8 server, with the javax adapter and the suite's applications turned into javax ones. */
final class JavaxLiberty extends Liberty {
    private final Page javax;

    JavaxLiberty(Path home, Path folder, Page liberty, Page javax) {
        super(home, folder, liberty);
        this.javax = javax;
    }

    @Override
    String featuresAndAdapter() {
        return javax.block("Open Liberty") + """
                <featureManager>
                  <feature>servlet-4.0</feature>
                  <feature>ejbLite-3.2</feature>
                </featureManager>
                """;
    }

    @Override
    void deploy(Path application) throws Exception {
        JavaxRenamer.rewrite(application);
        super.deploy(application);
    }
}
