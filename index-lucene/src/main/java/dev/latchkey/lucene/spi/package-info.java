/** Words, queries and stored forms, which the OpenSearch index shares so that both answer alike. Not for users. */
@NullMarked
package dev.latchkey.lucene.spi;

import org.jspecify.annotations.NullMarked;
