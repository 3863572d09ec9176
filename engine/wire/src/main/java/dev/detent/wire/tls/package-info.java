/** TLS for every port and client: the files of keys and trust, and what a handshake has proved. */
@NullMarked
package dev.detent.wire.tls;

import org.jspecify.annotations.NullMarked;
