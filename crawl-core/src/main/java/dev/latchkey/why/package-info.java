/** Answers an administrator who asks why someone does not find a document, from the crawl to the last word of the query. */
@NullMarked
package dev.latchkey.why;

import org.jspecify.annotations.NullMarked;
