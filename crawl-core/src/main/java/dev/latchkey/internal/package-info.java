/** What several packages of this module share. Not for users: it may change in any release. */
@NullMarked
package dev.latchkey.internal;

import org.jspecify.annotations.NullMarked;
