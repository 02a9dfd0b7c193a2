/** Trusted certificate authorities and proxies. */
@NullMarked
package dev.latchkey.net;

import org.jspecify.annotations.NullMarked;
