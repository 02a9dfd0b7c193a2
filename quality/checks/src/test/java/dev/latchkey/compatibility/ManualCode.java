package dev.latchkey.compatibility;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names that a manual shows as code: in the README and the pages between backticks, and in the recipes. */
final class ManualCode {
    private static final Pattern MARKDOWN_CODE = Pattern.compile("(?s)```.*?```|`[^`]+`");
    private static final Pattern JAVA_PROSE = Pattern.compile("(?s)\"\"\".*?\"\"\"|\"[^\"\n]*\"|/\\*.*?\\*/|//[^\n]*");
    private static final Pattern IDENTIFIER = Pattern.compile("\\w+");

    private final String code;
    private final Set<String> identifiers;

    private ManualCode(String code) {
        this.code = code;
        this.identifiers =
                IDENTIFIER.matcher(code).results().map(MatchResult::group).collect(toSet());
    }

    static ManualCode of(Path checkout) throws IOException {
        List<String> pages = read(checkout.resolve("docs"), ".md");
        pages.add(Files.readString(checkout.resolve("README.md")));
        StringBuilder code = new StringBuilder();
        for (String page : pages) {
            MARKDOWN_CODE.matcher(page).results().forEach(found -> code.append(found.group()));
        }
        for (String recipe : read(checkout.resolve("examples/src/main/java/dev/latchkey/recipes"), ".java")) {
            code.append(JAVA_PROSE.matcher(recipe).replaceAll(" "));
        }
        return new ManualCode(code.toString());
    }

    boolean shows(String identifier) {
        return identifiers.contains(identifier);
    }

    boolean constructs(Class<?> type) {
        return Pattern.compile("new (\\w+\\.)*%1$s[(<]|\\b%1$s::new".formatted(type.getSimpleName()))
                .matcher(code)
                .find();
    }

    private static List<String> read(Path folder, String extension) throws IOException {
        List<String> contents = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(extension)).toList()) {
                contents.add(Files.readString(file));
            }
        }
        return contents;
    }
}
