package dev.detent.server.cli;

import picocli.CommandLine.IVersionProvider;

/** What {@code --version} prints. */
public final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
        return new String[] {"Detent " + Version.class.getPackage().getImplementationVersion()};
    }
}
