package dev.detent.runtime.admin;

import dev.detent.core.admin.Administration;
import dev.detent.core.journal.Change;
import dev.detent.core.state.Ledger;
import dev.detent.store.shared.Member;
import dev.detent.store.shared.Membership;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Refusal;
import java.util.List;

/** The command that raises a store's format level to the highest that this release knows. Nothing else raises it. */
public record FormatUpgrade(Ledger ledger, Membership group, int highest) {
    public void offerTo(Administration administration) {
        administration.on(AdminCommand.Verb.UPGRADE, AdminCommand.Subject.ENGINE, command -> raise());
    }

    private void raise() {
        if (ledger.state().formatLevel() >= highest) {
            return;
        }
        // An absent member may be gone for good. If it returns with an older release, it stops at the record.
        List<String> behind = group.members().stream()
                .filter(member -> member.role() != Member.Role.ABSENT && member.highestFormat() < highest)
                .map(Member::id)
                .toList();
        if (!behind.isEmpty()) {
            throw new Refusal(
                    Refusal.Code.ILLEGAL_STATE,
                    "These members cannot read format " + highest + ", so upgrade them first: "
                            + String.join(", ", behind));
        }
        ledger.record(new Change.Formatted(highest), true);
    }
}
