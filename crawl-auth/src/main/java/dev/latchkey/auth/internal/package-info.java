/** What this module's packages share. Not for users. */
@NullMarked
package dev.latchkey.auth.internal;

import org.jspecify.annotations.NullMarked;
