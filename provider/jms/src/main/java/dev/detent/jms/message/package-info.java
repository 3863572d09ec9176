/** The JMS message classes. {@link dev.detent.jms.message.Messages} creates, encodes and decodes them. */
@NullMarked
package dev.detent.jms.message;

import org.jspecify.annotations.NullMarked;
