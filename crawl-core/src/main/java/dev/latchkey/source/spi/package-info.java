/** What Latchkey's connectors share with the core. It is not for users, and may change in any release. */
@NullMarked
package dev.latchkey.source.spi;

import org.jspecify.annotations.NullMarked;
