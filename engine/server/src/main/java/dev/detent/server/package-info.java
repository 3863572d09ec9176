/** An engine on the network: its sockets, its HTTP port, and the file by which local commands find it. */
@NullMarked
package dev.detent.server;

import org.jspecify.annotations.NullMarked;
