package dev.latchkey.lucene;

import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.util.BytesRef;

/** Hands Lucene terms that are ready, at one position each. It is read once. */
final class TermSequence extends TokenStream {
    private final BytesTermAttribute term = addAttribute(BytesTermAttribute.class);
    private final BytesRef[] terms;
    private final int[] order;
    private int next;

    /** The terms at these indexes, in turn. */
    TermSequence(BytesRef[] terms, int[] order) {
        this.terms = terms;
        this.order = order;
    }

    /** Nothing else is ever set, so there are no attributes to clear. */
    @Override
    public boolean incrementToken() {
        if (next == order.length) {
            return false;
        }
        term.setBytesRef(terms[order[next++]]);
        return true;
    }
}
