/** How typed queries are split, for parsing and for suggestions. Not for users: it may change in any release. */
@NullMarked
package dev.latchkey.query.internal;

import org.jspecify.annotations.NullMarked;
