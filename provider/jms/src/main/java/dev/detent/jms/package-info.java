/** The Jakarta Messaging client. Applications start from {@link dev.detent.jms.DetentConnectionFactory}. */
@NullMarked
package dev.detent.jms;

import org.jspecify.annotations.NullMarked;
