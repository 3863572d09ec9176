package dev.detent.store.raft;

import dev.detent.store.SharedStoreContract;
import dev.detent.store.shared.NewStore;
import dev.detent.store.shared.SharedStore;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class RaftContractTest extends SharedStoreContract {
    private Cluster cluster;

    @BeforeEach
    void prepare(@TempDir Path root) {
        cluster = new Cluster(root);
    }

    @Override
    protected SharedStore join(int member) throws IOException {
        return cluster.join(member, addressOf(member), 0, 1, 2);
    }

    @Override
    protected void cutOff(int member) {
        cluster.cutOff(member);
    }

    @Override
    protected void reconnect(int member) {
        cluster.reconnect(member);
    }

    @Override
    protected NewStore create() throws IOException {
        return new RaftStores().create(cluster.settings(1, 0, 1, 2), cluster.folder(1));
    }

    @Override
    protected void cleanUp() {
        cluster.close();
    }
}
