/**
 * A {@link dev.latchkey.index.SearchIndex} on Lucene.
 *
 * <p>Each URL has one Lucene document, with its {@link dev.latchkey.index.UrlRecord} and, if it holds a document, that document's
 * terms and stored content. Each source's definition of a group is another.
 *
 * <p>ACLs are not flattened into documents. Each distinct ACL is stored once, as a node named by its hash, and a
 * document holds that hash. A search decides each node that it meets once, and filters while it matches.
 */
@NullMarked
package dev.latchkey.lucene;

import org.jspecify.annotations.NullMarked;
