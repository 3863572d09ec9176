/** Auto-configuration for Spring Boot 3.5 and 4. It names the classes that moved between them only as text. */
@NullMarked
package dev.detent.spring;

import org.jspecify.annotations.NullMarked;
