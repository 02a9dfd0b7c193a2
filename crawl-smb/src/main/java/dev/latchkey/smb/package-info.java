/** Windows file shares, with their permissions as the server applies them. */
@NullMarked
package dev.latchkey.smb;

import org.jspecify.annotations.NullMarked;
