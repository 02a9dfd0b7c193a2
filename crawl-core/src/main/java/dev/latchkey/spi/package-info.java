/**
 * What Latchkey's own modules share with the core, such as the stored forms that every index uses. It is public only so that
 * those modules can reach it: it is not for users, and may change in any release.
 */
@NullMarked
package dev.latchkey.spi;

import org.jspecify.annotations.NullMarked;
