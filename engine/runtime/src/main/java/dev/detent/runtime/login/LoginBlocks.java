package dev.detent.runtime.login;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import java.util.function.Predicate;

/** Shows and lifts the blocks that failed logins have caused. A command's name is an address, or a prefix and {@code *}. */
record LoginBlocks(FailedLogins failedLogins) {
    private static final int MAX_ROWS = 2000;

    AdminResult answer(AdminCommand command) {
        String name = command.name();
        Predicate<String> addresses =
                name.endsWith("*") ? address -> address.startsWith(name.substring(0, name.length() - 1)) : name::equals;
        if (command.verb() == AdminCommand.Verb.DISPLAY) {
            return AdminResult.of(failedLogins.blocks(addresses, MAX_ROWS));
        }
        if (command.verb() != AdminCommand.Verb.DELETE) {
            throw new Refusal(Refusal.Code.INVALID_REQUEST, "A block can only be displayed or deleted");
        }
        if (!failedLogins.lift(addresses) && !name.endsWith("*")) {
            throw new Refusal(Refusal.Code.INVALID_DESTINATION, "No login from " + name + " has failed lately");
        }
        return AdminResult.DONE;
    }
}
