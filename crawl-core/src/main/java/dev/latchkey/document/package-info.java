/** What Latchkey indexes: a URL, its text and metadata, and who may read it. */
@NullMarked
package dev.latchkey.document;

import org.jspecify.annotations.NullMarked;
