/** Latchkey in a LangChain4j assistant. Start with {@link dev.latchkey.langchain4j.ApplianceContentRetriever}. */
@NullMarked
package dev.latchkey.langchain4j;

import org.jspecify.annotations.NullMarked;
