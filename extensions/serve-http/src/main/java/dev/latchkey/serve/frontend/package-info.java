/** Front ends, as the GSA has them: named sets of KeyMatches, related queries, synonyms, biasing, filters and a stylesheet. */
@NullMarked
package dev.latchkey.serve.frontend;

import org.jspecify.annotations.NullMarked;
