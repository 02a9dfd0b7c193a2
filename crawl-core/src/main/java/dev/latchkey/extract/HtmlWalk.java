package dev.latchkey.extract;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;
import org.jspecify.annotations.Nullable;

/**
 * Visits the nodes of a page while jsoup is still parsing it, and drops those it has visited. The tree so stays small
 * whatever the page's size or shape, and so does the cost of jsoup's repairs to it.
 *
 * <p>The walk takes a step after every so many finished elements. It also steps after every so many characters,
 * because a page of nothing but comments and text finishes no element.
 */
final class HtmlWalk {
    /** Told of each node once, in document order. A node is inert inside a {@code template}. */
    interface Visitor {
        void start(Element element, boolean inert) throws ExtractionException;

        void end(Element element);

        void leaf(Node node);
    }

    private static final int ELEMENTS_PER_STEP = 2048;
    private static final int CHARACTERS_PER_STEP = 32 * 1024;
    private static final Set<String> ROWS = Set.of("tr", "tbody", "thead", "tfoot");
    private static final Set<String> CONTROLS =
            Set.of("button", "fieldset", "input", "keygen", "object", "output", "select", "textarea");

    private final Visitor visitor;
    private final Checkpoint checkpoint;
    private Set<Element> started = new HashSet<>();
    private Set<Element> stillGrowing = new HashSet<>();
    private boolean sawForm;
    private int elementsSinceStep;
    private int charactersSinceStep;

    private HtmlWalk(Visitor visitor, Checkpoint checkpoint) {
        this.visitor = visitor;
        this.checkpoint = checkpoint;
    }

    static void over(Reader html, Parser parser, Visitor visitor, Checkpoint checkpoint)
            throws IOException, ExtractionException, InterruptedException {
        new HtmlWalk(visitor, checkpoint).run(html, parser);
    }

    private void run(Reader html, Parser parser) throws IOException, ExtractionException, InterruptedException {
        SteppingReader reader = new SteppingReader(html);
        try (StreamParser stream = new StreamParser(parser).parse(reader, "")) {
            Element document = stream.document();
            reader.document = document;
            for (Iterator<Element> finished = stream.iterator(); finished.hasNext(); ) {
                finished.next();
                if (++elementsSinceStep >= ELEMENTS_PER_STEP) {
                    step(document);
                }
            }
            visitChildren(document, true, false);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (Stopped stopped) {
            stopped.rethrow.pass();
        }
    }

    private void step(Element document) throws ExtractionException, InterruptedException {
        checkpoint.pass();
        elementsSinceStep = 0;
        charactersSinceStep = 0;
        prune(document, false);
        started = stillGrowing;
        stillGrowing = new HashSet<>();
    }

    /** Visits what an unfinished element holds so far, and keeps only the children that can still grow. */
    private void prune(Element parent, boolean inert) throws ExtractionException {
        List<Element> kept = new ArrayList<>(2);
        for (int i = 0; i < parent.childNodeSize(); i++) {
            Node child = parent.childNode(i);
            if (child instanceof Element element && canGrow(parent, element, i)) {
                if (!started.contains(element)) {
                    start(element, inert);
                }
                prune(element, inert || element.nameIs("template"));
                kept.add(element);
                stillGrowing.add(element);
            } else {
                visit(child, true, inert);
            }
        }
        if (kept.size() < parent.childNodeSize()) {
            parent.empty().appendChildren(kept);
        }
        if (isStructural(parent)) {
            // Each repeat of such a tag adds its attributes to the first.
            parent.clearAttributes();
        }
    }

    /** Whether the rules of HTML parsing may yet add to an element. */
    private static boolean canGrow(Element parent, Element element, int index) {
        int last = parent.childNodeSize() - 1;
        if (index == last || isStructural(element)) {
            return !element.tag().isEmpty();
        }
        // What is misplaced in an open table goes just before it or, in a template, after its open rows.
        if (index == last - 1 && parent.childNode(last).nameIs("table")) {
            return !element.tag().isEmpty();
        }
        return parent.nameIs("template") && isLastRow(parent, index);
    }

    private static boolean isStructural(Element element) {
        return switch (element.normalName()) {
            case "html", "head", "body" -> element.tag().namespace().equals(Parser.NamespaceHtml);
            default -> false;
        };
    }

    private static boolean isLastRow(Element parent, int index) {
        if (!ROWS.contains(parent.childNode(index).normalName())) {
            return false;
        }
        for (int i = index + 1; i < parent.childNodeSize(); i++) {
            if (ROWS.contains(parent.childNode(i).normalName())) {
                return false;
            }
        }
        return true;
    }

    /** Visits a finished node. The recursion is shallow, because jsoup limits the depth of its tree. */
    private void visit(Node node, boolean mayHaveStarted, boolean inert) throws ExtractionException {
        if (!(node instanceof Element element)) {
            if (!inert) {
                visitor.leaf(node);
            }
            return;
        }
        boolean resumed = mayHaveStarted && started.contains(element);
        if (!resumed) {
            start(element, inert);
        }
        visitChildren(element, resumed, inert || element.nameIs("template"));
        // The table after this element may be half read, and to end this one now would split a word there.
        boolean overtaken = resumed && started.contains(element.nextElementSibling());
        if (!inert && !overtaken) {
            visitor.end(element);
        }
        if (sawForm) {
            release(element);
        }
    }

    /** A form holds on to its controls, and through them to what surrounds them. */
    private static void release(Element element) {
        element.empty();
        if (CONTROLS.contains(element.normalName())) {
            element.clearAttributes();
        }
    }

    private void visitChildren(Element parent, boolean mayHaveStarted, boolean inert) throws ExtractionException {
        for (int i = 0; i < parent.childNodeSize(); i++) {
            visit(parent.childNode(i), mayHaveStarted, inert);
        }
    }

    private void start(Element element, boolean inert) throws ExtractionException {
        sawForm |= element.nameIs("form");
        visitor.start(element, inert);
    }

    /** Takes a step of the walk whenever jsoup has consumed enough. */
    private final class SteppingReader extends FilterReader {
        private @Nullable Element document;

        SteppingReader(Reader html) {
            super(html);
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            if (charactersSinceStep >= CHARACTERS_PER_STEP && document != null) {
                stepInsideJsoup(document);
            }
            int count = super.read(buffer, offset, length);
            charactersSinceStep += Math.max(count, 0);
            return count;
        }

        private void stepInsideJsoup(Element root) {
            try {
                step(root);
            } catch (ExtractionException | InterruptedException e) {
                throw new Stopped(() -> {
                    throw e;
                });
            }
        }
    }

    /** Carries a checked exception out through jsoup. */
    private static final class Stopped extends RuntimeException {
        private final Checkpoint rethrow;

        Stopped(Checkpoint rethrow) {
            this.rethrow = rethrow;
        }
    }
}
