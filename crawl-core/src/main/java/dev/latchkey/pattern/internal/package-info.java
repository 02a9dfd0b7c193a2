/** What lists of patterns and of start URLs have in common. Not for users: it may change in any release. */
@NullMarked
package dev.latchkey.pattern.internal;

import org.jspecify.annotations.NullMarked;
