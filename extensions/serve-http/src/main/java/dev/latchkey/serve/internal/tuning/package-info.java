/** What an administrator has set up for the searches of the protocol and of the search page alike: front ends and pins. */
@NullMarked
package dev.latchkey.serve.internal.tuning;

import org.jspecify.annotations.NullMarked;
