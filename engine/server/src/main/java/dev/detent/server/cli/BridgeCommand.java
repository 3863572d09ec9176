package dev.detent.server.cli;

import picocli.CommandLine.Command;

/** Gives the bridge its line in the help. It is a program of its own, to keep Narayana off this class path. */
@Command(name = "bridge", description = "Move messages to and from another JMS provider; see `detent bridge --help`.")
final class BridgeCommand implements Runnable {
    @Override
    public void run() {
        throw new Failure(Exit.USAGE, "The bridge is run by the launcher: use `detent bridge`.");
    }
}
