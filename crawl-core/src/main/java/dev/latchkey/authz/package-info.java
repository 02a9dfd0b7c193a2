/** The GSA's flexible authorization: an ordered table of rules, of which the first to decide wins. */
@NullMarked
package dev.latchkey.authz;

import org.jspecify.annotations.NullMarked;
