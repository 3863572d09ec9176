package dev.detent.core.admin;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.Names;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Form;
import dev.detent.wire.admin.Schema;
import java.util.HashMap;
import java.util.Map;

/** A command's options and attributes. Take the options first: whatever is left must be attributes. */
final class Arguments {
    private final AdminCommand command;
    private final Map<String, String> left;

    Arguments(AdminCommand command) {
        this.command = command;
        this.left = new HashMap<>(command.attributes());
    }

    /** The name of the command's object, if it could be one. */
    String name() {
        return checkedName(command.name());
    }

    /** The same, for a command that has nothing else left. */
    String nameAlone() {
        checkNoneLeft();
        return name();
    }

    boolean isOn(String option) {
        String value = text(option);
        if (!value.isEmpty() && !value.equalsIgnoreCase(Form.YES) && !value.equalsIgnoreCase(Form.NO)) {
            throw new Refusal(Refusal.Code.INVALID_REQUEST, option + " must be YES or NO");
        }
        return value.equalsIgnoreCase(Form.YES);
    }

    /** Empty if it is not given. */
    String text(String option) {
        String value = left.remove(option);
        return value == null || value.isBlank() ? "" : value;
    }

    String name(String option) {
        String value = text(option);
        return value.isEmpty() ? value : checkedName(value);
    }

    Map<String, String> attributes() {
        return Schema.checked(command.subject(), left);
    }

    /** Refuses what a command that sets nothing would otherwise ignore. */
    void checkNoneLeft() {
        if (!left.isEmpty()) {
            String unknown = left.keySet().iterator().next().replaceAll("\\p{Cc}", "?");
            throw new Refusal(Refusal.Code.INVALID_REQUEST, command.verb() + " does not take " + unknown);
        }
    }

    private String checkedName(String name) {
        Names.check(name, command.subject().label() + "'s name", Refusal.Code.INVALID_REQUEST);
        return name;
    }
}
