/** The JMS workloads that are no plain flow: requests, selective gets, browsing, backlogs and XA. */
@NullMarked
package dev.detent.bench.client.workload;

import org.jspecify.annotations.NullMarked;
