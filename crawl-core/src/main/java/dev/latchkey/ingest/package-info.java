/** The host's part in what is indexed: its own changes, and its hook. */
@NullMarked
package dev.latchkey.ingest;

import org.jspecify.annotations.NullMarked;
