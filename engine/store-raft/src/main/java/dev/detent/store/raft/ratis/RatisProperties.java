package dev.detent.store.raft.ratis;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.detent.store.raft.config.GroupSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.ratis.RaftConfigKeys;
import org.apache.ratis.conf.RaftProperties;
import org.apache.ratis.server.RaftServerConfigKeys;
import org.apache.ratis.server.RaftServerConfigKeys.LeaderElection;
import org.apache.ratis.server.RaftServerConfigKeys.Log;
import org.apache.ratis.server.RaftServerConfigKeys.RetryCache;
import org.apache.ratis.server.RaftServerConfigKeys.Rpc;
import org.apache.ratis.util.SizeInBytes;
import org.apache.ratis.util.TimeDuration;

/** Where Ratis's defaults do not suit. */
final class RatisProperties {
    /** Held, since the JDK forgets the level of a logger that nothing holds. */
    private static final Logger RATIS = Logger.getLogger(RaftConfigKeys.class.getPackageName());

    private static final int REQUEST_BYTES = 4 << 20;

    private RatisProperties() {}

    /** Ratis takes hundreds of lines for an election. Only its errors are shown, unless its level has been set. */
    static void quieten() {
        if (RATIS.getLevel() == null) {
            RATIS.setLevel(Level.SEVERE);
        }
    }

    static RaftProperties of(GroupSettings settings, Path folder) {
        RaftProperties properties = new RaftProperties();
        RaftConfigKeys.Rpc.setType(properties, new Transport.Type());
        RaftServerConfigKeys.setStorageDir(properties, List.of(folder.toFile()));
        elections(properties, settings.electionTimeout().toMillis());
        log(properties, Math.max(64 << 10, Math.min(settings.segmentBytes() / 4, 16 << 20)));
        RaftServerConfigKeys.setStagingCatchupGap(properties, 64);
        RaftServerConfigKeys.setStagingTimeout(
                properties, TimeDuration.valueOf(5 * settings.patience().toMillis(), MILLISECONDS));
        // No entry is ever submitted twice.
        RetryCache.setExpiryTime(properties, TimeDuration.valueOf(1, SECONDS));
        return properties;
    }

    private static void elections(RaftProperties properties, long millis) {
        Rpc.setTimeoutMin(properties, TimeDuration.valueOf(millis, MILLISECONDS));
        Rpc.setTimeoutMax(properties, TimeDuration.valueOf(millis * 11 / 8, MILLISECONDS));
        // A member that has just started need not wait: its pre-vote cannot unseat a living leader.
        Rpc.setFirstElectionTimeoutMin(properties, TimeDuration.valueOf(150, MILLISECONDS));
        Rpc.setFirstElectionTimeoutMax(properties, TimeDuration.valueOf(300, MILLISECONDS));
        // A leader that stepped down may be the only one that can be elected.
        LeaderElection.setLeaderStepDownWaitTime(properties, TimeDuration.valueOf(2 * millis, MILLISECONDS));
        // A member that was frozen goes on as a follower.
        RaftServerConfigKeys.setCloseThreshold(properties, TimeDuration.valueOf(3650, DAYS));
    }

    private static void log(RaftProperties properties, int fileBytes) {
        Log.setLogMetadataEnabled(properties, false);
        Log.setSegmentSizeMax(properties, SizeInBytes.valueOf(fileBytes));
        Log.setPreallocatedSize(properties, SizeInBytes.valueOf(Math.min(fileBytes, 1 << 20)));
        Log.setSegmentCacheNumMax(properties, 2);
        Log.setPurgeGap(properties, 1);
        Log.Appender.setBufferByteLimit(properties, SizeInBytes.valueOf(REQUEST_BYTES));
        Log.setWriteBufferSize(properties, SizeInBytes.valueOf(REQUEST_BYTES + 8));
        Log.Appender.setInstallSnapshotEnabled(properties, false);
        // A follower is given one request at a time.
        Log.setAppendEntriesComposeEnabled(properties, false);
    }
}
