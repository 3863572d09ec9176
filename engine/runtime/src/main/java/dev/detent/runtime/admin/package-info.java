/**
 * The admin commands that the core cannot answer, because they concern the process, its settings or its store, and the
 * ways in for PCF and JMX.
 */
@NullMarked
package dev.detent.runtime.admin;

import org.jspecify.annotations.NullMarked;
