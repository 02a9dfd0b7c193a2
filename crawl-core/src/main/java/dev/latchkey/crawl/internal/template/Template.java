package dev.latchkey.crawl.internal.template;

import dev.latchkey.document.Document;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The blocks that stand around the own text of most pages of a site.
 *
 * @param menus those of them that are mostly links
 */
record Template(Set<Block.Key> blocks, Set<Block.Key> menus) {
    static final Template NONE = new Template(Set.of(), Set.of());

    /** On how many different pages a block has to stand. */
    static final int MIN_PAGES = 4;

    /** Without a menu, a few pages that end with the same sentence are no evidence of a template. */
    private static final int MIN_PAGES_WITHOUT_MENU = 8;

    /** On what share of the pages a block has to stand. */
    static final double MIN_SHARE = 2.0 / 3;

    // A title, a trail of links or a date may stand between a page's edge and its template.
    private static final int MAX_BLOCKS_BETWEEN = 3;
    private static final int MAX_CHARACTERS_BETWEEN = 200;

    /** The template of some pages. Near-copies of one page count once. */
    static Template of(List<SamplePage> sample, double minShare) {
        List<SamplePage> pages = new ArrayList<>();
        for (SamplePage page : sample) {
            if (pages.stream().noneMatch(page::isNearCopyOf)) {
                pages.add(page);
            }
        }
        double least = Math.max(MIN_PAGES, minShare * pages.size());
        Set<Block.Key> menus = onMost(pages, least, page -> page.menus().stream());
        Template repeated =
                new Template(onMost(pages, least, page -> page.blocks().stream().map(Block::key)), menus);
        // What repeats amid the pages' own text, as the headings of a reference do, is left alone.
        Function<SamplePage, Stream<Block.Key>> outer =
                page -> repeated.blocksAround(page.blocks()).stream().map(Block::key);
        Set<Block.Key> blocks = onMost(pages, least, outer);
        if (Collections.disjoint(blocks, menus)) {
            return new Template(onMost(pages, Math.max(least, MIN_PAGES_WITHOUT_MENU), outer), Set.of());
        }
        return new Template(blocks, menus.stream().filter(blocks::contains).collect(Collectors.toSet()));
    }

    Template and(Template other) {
        return new Template(union(blocks, other.blocks), union(menus, other.menus));
    }

    /** A page without the template's blocks; or the whole page, if it has no others. */
    Document strip(Document page) {
        List<Block> around = blocks.isEmpty() ? List.of() : blocksAround(Block.outermostOf(page));
        return around.isEmpty() ? page : new Excision(page, around).result();
    }

    /** Those of a page's blocks that are the template's and stand around its own, in order. */
    List<Block> blocksAround(List<Block> page) {
        BitSet found = new BitSet();
        Set<Block.Key> seen = new HashSet<>();
        findFromEdge(page, step -> step, found, seen);
        findFromEdge(page, step -> page.size() - 1 - step, found, seen);
        return found.cardinality() == page.size()
                ? List.of()
                : found.stream()
                        .filter(index -> !headsOwnText(page, index, found))
                        .mapToObj(page::get)
                        .toList();
    }

    /**
     * Walks inwards. The run of the template's blocks at the edge counts, and a later one if it has a menu.
     *
     * @param indexAt gives the index of the block that is so many steps from the edge
     * @param seen the blocks that have been found. A page may repeat an item of the menu as its own first line
     */
    private void findFromEdge(List<Block> page, IntUnaryOperator indexAt, BitSet found, Set<Block.Key> seen) {
        int blocksBetween = 0;
        int charactersBetween = 0;
        int step = 0;
        while (step < page.size()
                && blocksBetween <= MAX_BLOCKS_BETWEEN
                && charactersBetween <= MAX_CHARACTERS_BETWEEN) {
            int runStart = step;
            Set<Block.Key> run = new HashSet<>();
            for (; step < page.size(); step++) {
                Block.Key key = page.get(indexAt.applyAsInt(step)).key();
                boolean isRepeat = run.contains(key) || (runStart > 0 && seen.contains(key));
                if (!blocks.contains(key) || (isRepeat && menus.contains(key))) {
                    break;
                }
                run.add(key);
            }
            if (runStart == 0 || !Collections.disjoint(run, menus)) {
                seen.addAll(run);
                for (int inRun = runStart; inRun < step; inRun++) {
                    found.set(indexAt.applyAsInt(inRun));
                }
            }
            if (step < page.size()) {
                blocksBetween++;
                charactersBetween += page.get(indexAt.applyAsInt(step++)).key().length();
            }
        }
    }

    private static boolean headsOwnText(List<Block> page, int index, BitSet found) {
        int next = index + 1;
        return page.get(index).key().heading()
                && next < page.size()
                && !found.get(next)
                && !page.get(next).key().heading();
    }

    private static Set<Block.Key> onMost(
            List<SamplePage> pages, double least, Function<SamplePage, Stream<Block.Key>> keysOf) {

        return pages.stream()
                .flatMap(page -> keysOf.apply(page).distinct())
                .collect(Collectors.groupingBy(key -> key, Collectors.counting()))
                .entrySet()
                .stream()
                .filter(count -> count.getValue() >= least)
                .map(count -> count.getKey())
                .collect(Collectors.toSet());
    }

    private static Set<Block.Key> union(Set<Block.Key> one, Set<Block.Key> other) {
        return Stream.concat(one.stream(), other.stream()).collect(Collectors.toSet());
    }
}
