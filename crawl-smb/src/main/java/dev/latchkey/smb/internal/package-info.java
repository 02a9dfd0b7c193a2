/** All calls to jCIFS-ng. Not for users. */
@NullMarked
package dev.latchkey.smb.internal;

import org.jspecify.annotations.NullMarked;
