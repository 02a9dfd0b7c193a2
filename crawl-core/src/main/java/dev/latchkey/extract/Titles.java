package dev.latchkey.extract;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells a title that an author chose from one that a program left behind. */
final class Titles {
    /** What editors call a new document, in lower case and without the number that they count with. */
    private static final Set<String> DEFAULT_NAMES = Set.of("""
            untitled|untitled document|untitled page|untitled presentation|untitled spreadsheet|no title|unknown|unknown title|none|\
            null|title|page title|document title|insert title here|title goes here|your title here|new page|\
            new document|document|slide|no slide title|presentation|powerpoint presentation|workbook|\
            microsoft word|microsoft word document|print|layout|\
            unbenannt|unbenanntes dokument|unbenannte seite|ohne titel|kein titel|kein folientitel|titel|neue seite|\
            dokument|folie|präsentation|powerpoint-präsentation|\
            sans titre|document sans titre|document sans nom|sans nom|titre|nouvelle page|diapositive|\
            présentation powerpoint|\
            sin título|documento sin título|título|página nueva|nueva página|documento|diapositiva|\
            presentación de powerpoint|\
            senza titolo|documento senza titolo|senza nome|nuova pagina|presentazione di powerpoint|\
            presentazione standard di powerpoint|\
            sem título|documento sem título|nova página|diapositivo|apresentação do powerpoint|\
            naamloos|naamloos document|geen titel|nieuwe pagina|dia|powerpoint-presentatie|\
            namnlös|namnlöst dokument|ny sida|powerpoint-presentation|uten navn|unavngivet|ny side|lysbilde|\
            powerpoint-presentasjon|powerpoint-præsentation|nimetön|powerpoint-esitys|\
            bez tytułu|dokument bez tytułu|nowa strona|slajd|prezentacja programu powerpoint|\
            bez názvu|nová stránka|snímek|prezentace aplikace powerpoint|névtelen|powerpoint-bemutató|\
            adsız|başlıksız|yeni sayfa|slayt|powerpoint sunusu|\
            без названия|без имени|безымянный|документ без названия|новая страница|документ|слайд|\
            презентация powerpoint|без назви|презентація powerpoint|\
            χωρίς τίτλο|διαφάνεια|παρουσίαση του powerpoint|\
            無題|無題ドキュメント|名称未設定|新しいページ|スライド|powerpoint プレゼンテーション|\
            无标题|无标题文档|未命名|新建网页|幻灯片|powerpoint 演示文稿|無標題|無標題文件|投影片|powerpoint 簡報|\
            제목 없음|새 페이지|슬라이드|powerpoint 프레젠테이션""".split("\\|"));

    private static final int LONGEST_DEFAULT_NAME = 50;

    /** The brackets and the counter around a default name. A longer number, as in "Presentation 2024", was typed. */
    private static final Pattern AROUND_NAME = Pattern.compile("^[(\\[<]|[ _-]?\\(?(?<!\\d)\\d{0,2}[)\\]>]?$");

    /** The name of a print job, which a PDF printer takes for the title. */
    private static final Pattern PRINT_JOB =
            Pattern.compile("\\(?microsoft (?:office )?(?:word|powerpoint|excel|visio|outlook|project) - ");

    private static final Pattern PATH = Pattern.compile("[a-z]:\\\\|[a-z]:/|\\\\\\\\\\w|file:/");

    /** The endings of the files that documents are made from. Those of code are left out: "Node.js" is a title. */
    private static final Set<String> SOURCE_ENDINGS = Set.of(("doc docx docm dot dotx rtf odt ods odp odg sxw wpd xls"
                    + " xlsx xlsm ppt pptx pps ppsx vsd vsdx indd qxd qxp pmd p65 cdr psd dwg dvi tex eps pdf tif tiff tmp")
            .split(" "));

    private Titles() {}

    /** Whether a title is missing, or is a program's leftover: a default name, a print job's name, or a file's. */
    static boolean isPlaceholder(String title) {
        String words = title.strip().toLowerCase(Locale.ROOT);
        return words.codePoints().noneMatch(Character::isLetterOrDigit)
                || isDefaultName(words)
                || PRINT_JOB.matcher(words).lookingAt()
                || PATH.matcher(words).lookingAt()
                || isFileName(words);
    }

    private static boolean isDefaultName(String words) {
        return words.length() <= LONGEST_DEFAULT_NAME
                && DEFAULT_NAMES.contains(AROUND_NAME.matcher(words).replaceAll(""));
    }

    private static boolean isFileName(String words) {
        int dot = words.lastIndexOf('.');
        return dot > 0 && words.charAt(dot - 1) != ' ' && SOURCE_ENDINGS.contains(words.substring(dot + 1));
    }
}
