package dev.detent.runtime.admin;

import dev.detent.core.rights.Users;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.settings.Effective;
import dev.detent.wire.settings.Origin;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Securing;
import dev.detent.wire.settings.Settings;
import java.util.List;
import java.util.Set;

/** The settings as they hold in a running engine. Use it on the loop. */
public record SettingsView(Settings settings, Users users) {
    /** Their defaults turn false when a user is defined. */
    private static final Set<String> OPENINGS = Set.of(Registry.ANONYMOUS.name(), Registry.AUTO_CREATE.name());

    public List<Effective> list() {
        return settings.list().stream().map(this::inForce).toList();
    }

    public AdminResult answer(AdminCommand command) {
        if (command.verb() != AdminCommand.Verb.DISPLAY) {
            throw new Refusal(Refusal.Code.INVALID_REQUEST, "Settings change only at a start of the engine");
        }
        return AdminResult.of(list().stream()
                .filter(setting -> setting.matches(command.name()))
                .map(Effective::row)
                .toList());
    }

    private Effective inForce(Effective setting) {
        boolean closed = setting.origin().layer() == Origin.Layer.DEFAULT
                && (setting.name().equals(Registry.STORE_CREATE.name())
                        ? Securing.barToNewStore(settings).isPresent()
                        : OPENINGS.contains(setting.name()) && users.isSecured());
        return closed ? new Effective(setting.name(), "false", setting.origin()) : setting;
    }
}
