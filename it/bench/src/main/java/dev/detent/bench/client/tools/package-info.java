/** Workloads of Detent's own interfaces: the admin client, HTTP and the command line. */
@NullMarked
package dev.detent.bench.client.tools;

import org.jspecify.annotations.NullMarked;
