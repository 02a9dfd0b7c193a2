package dev.latchkey.serve.internal.gsa;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.latchkey.search.Hit;
import dev.latchkey.url.Url;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/** Lays out a page as the GSA's directory filter does: a folder's second hit is indented below its first. */
final class DirectoryGroups {
    /**
     * A hit in its place.
     *
     * @param isSecond whether it follows another of its folder
     * @param crowdedFolder its folder, if it is the last shown of one that has more
     */
    record Row(Hit hit, boolean isSecond, Optional<String> crowdedFolder) {}

    private DirectoryGroups() {}

    static List<Row> rowsOf(Answer answer) {
        List<Hit> hits = answer.results().hits();
        if (!answer.search().limitsFolders()) {
            return hits.stream().map(DirectoryGroups::alone).toList();
        }
        List<Row> rows = new ArrayList<>(
                hits.stream().filter(Hit::pinned).map(DirectoryGroups::alone).toList());
        hits.stream()
                .filter(hit -> !hit.pinned())
                .collect(groupingBy(hit -> Url.of(hit.url()).folder(), LinkedHashMap::new, toList()))
                .forEach((folder, group) -> {
                    Optional<String> crowded =
                            Optional.of(folder).filter(answer.results().crowdedFolders()::contains);
                    for (int place = 0; place < group.size(); place++) {
                        rows.add(new Row(
                                group.get(place), place > 0, place == group.size() - 1 ? crowded : Optional.empty()));
                    }
                });
        return rows;
    }

    private static Row alone(Hit hit) {
        return new Row(hit, false, Optional.empty());
    }
}
