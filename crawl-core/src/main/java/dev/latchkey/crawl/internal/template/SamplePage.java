package dev.latchkey.crawl.internal.template;

import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a template is learnt from of one page. It holds hashes and no text, so its size is bounded. */
final class SamplePage {
    private static final int MAX_CHARACTERS = 20_000;
    private static final Pattern WORD =
            Pattern.compile("\\p{IsIdeographic}|\\p{L}[\\p{L}\\p{M}\\d&&\\P{IsIdeographic}]*+");

    /** The share of a block's words that are those of links, from which it is a menu. */
    private static final double MENU_LINK_SHARE = 0.6;

    /** A block with fewer words is a label or a cell. */
    private static final int MIN_WORDS_OF_PROSE = 6;

    /** A site's header and footer have no more words than these outside their menus, as a rule. */
    private static final int USUAL_TEMPLATE_WORDS = 60;

    private final List<Block> blocks;
    private final Set<Block.Key> menus = new HashSet<>();

    /** The number of words in each block that is no menu. */
    private final Map<Block.Key, Integer> wordCounts = new HashMap<>();

    private final int[] title;
    private final int[] vocabulary;

    SamplePage(Document page) {
        this.blocks = Block.outermostOf(page);
        this.title = distinctWordsIn(page.title().replaceAll("\\d", ""));
        this.vocabulary = distinctWordsIn(page.text());
        int[] ofLinks =
                distinctWordsIn(page.links().stream().map(Hyperlink::text).collect(Collectors.joining(" ")));
        for (Block block : blocks) {
            int[] words = wordsIn(block.textIn(page)).toArray();
            if (words.length > 0 && countAmong(words, ofLinks) >= MENU_LINK_SHARE * words.length) {
                menus.add(block.key());
            } else {
                wordCounts.put(block.key(), words.length);
            }
        }
    }

    List<Block> blocks() {
        return blocks;
    }

    /** Its blocks that are mostly links. */
    Set<Block.Key> menus() {
        return menus;
    }

    /**
     * Whether two pages may be versions of one, so that what they share is their own text. Menus do not count, since they make all
     * of a site's short pages nearly the same.
     */
    boolean isNearCopyOf(SamplePage other) {
        int shared = wordsSharedWith(other, 0);
        boolean sameTitle = Arrays.equals(title, other.title);
        int inOtherBlocks = wordsSharedWith(this, 0) + other.wordsSharedWith(other, 0) - 2 * shared;
        if (!sameTitle && shared <= USUAL_TEMPLATE_WORDS && 2 * inOtherBlocks > shared) {
            return false;
        }
        int sharedProse = wordsSharedWith(other, MIN_WORDS_OF_PROSE);
        int otherWords = vocabulary.length + other.vocabulary.length - 2 * countAmong(vocabulary, other.vocabulary);
        return otherWords <= 2 || otherWords < (sameTitle ? sharedProse : sharedProse / 2) || otherWords < shared / 5;
    }

    /** The number of words in the blocks that both have, and that have at least so many. */
    private int wordsSharedWith(SamplePage other, int least) {
        return wordCounts.entrySet().stream()
                .filter(block -> block.getValue() >= least && other.wordCounts.containsKey(block.getKey()))
                .mapToInt(Map.Entry::getValue)
                .sum();
    }

    private static int countAmong(int[] words, int[] sorted) {
        return (int) IntStream.of(words)
                .filter(word -> Arrays.binarySearch(sorted, word) >= 0)
                .count();
    }

    private static int[] distinctWordsIn(String text) {
        return wordsIn(text).sorted().distinct().toArray();
    }

    /** The hashes of a text's first words. Numbers are none. */
    private static IntStream wordsIn(String text) {
        return WORD.matcher(text.substring(0, Math.min(text.length(), MAX_CHARACTERS)))
                .results()
                .mapToInt(word -> word.group().toLowerCase(Locale.ROOT).hashCode());
    }
}
