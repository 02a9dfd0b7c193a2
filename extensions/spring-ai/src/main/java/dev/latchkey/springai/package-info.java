/** Latchkey in a Spring AI assistant. Start with {@link dev.latchkey.springai.ApplianceDocumentRetriever}. */
@NullMarked
package dev.latchkey.springai;

import org.jspecify.annotations.NullMarked;
