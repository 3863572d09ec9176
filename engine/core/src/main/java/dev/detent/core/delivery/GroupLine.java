package dev.detent.core.delivery;

import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;

/** The keys of one group that wait for one consumer set, lowest first. Some may have been taken or removed since. */
final class GroupLine {
    final Group group;
    final LongHeapPriorityQueue keys = new LongHeapPriorityQueue(2);

    /** The key under which {@link ReadyLines} last filed it. */
    long filedAt;

    GroupLine(Group group) {
        this.group = group;
    }
}
