/**
 * A {@link dev.latchkey.index.SearchIndex} on Lucene.
 *
 * <p>ACLs are not flattened into documents. Each distinct ACL is stored once, as a node named by its hash, and a
 * document holds that hash. A search decides each node that it meets once, and filters while it matches.
 */
@NullMarked
package dev.latchkey.lucene;

import org.jspecify.annotations.NullMarked;
