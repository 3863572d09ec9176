package dev.detent.jms.transport;

import dev.detent.wire.frame.Response;
import java.util.List;
import java.util.Optional;

/** Engines that share a store, as their active member described them. */
public record Group(String store, List<EngineUrl.Host> members) {
    public static Group of(Response.Members members) {
        return new Group(members.store(), hostsOf(members));
    }

    /** An address that cannot be read leads nowhere, and must not hide the others. */
    static List<EngineUrl.Host> hostsOf(Response.Members members) {
        return members.addresses().stream()
                .map(EngineUrl.Host::read)
                .flatMap(Optional::stream)
                .toList();
    }
}
