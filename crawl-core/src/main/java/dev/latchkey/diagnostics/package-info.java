/** What the crawler knows of each URL, and in all. It names hidden documents, so it is for administrators only. */
@NullMarked
package dev.latchkey.diagnostics;

import org.jspecify.annotations.NullMarked;
