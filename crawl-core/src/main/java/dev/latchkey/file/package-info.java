/** Reading local and mounted folders, with their POSIX permissions. */
@NullMarked
package dev.latchkey.file;

import org.jspecify.annotations.NullMarked;
