/** Authenticators, which find out who a searcher is. */
@NullMarked
package dev.latchkey.auth.identify;

import org.jspecify.annotations.NullMarked;
