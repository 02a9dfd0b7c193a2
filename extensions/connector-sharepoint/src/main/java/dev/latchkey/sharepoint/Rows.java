package dev.latchkey.sharepoint;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fetches the rows of one list, within SharePoint's limits on lookups and addresses and ours on an answer's length. */
final class Rows {
    /** No page may be larger. Pages go by ID with no filter, which is how a longer list can be read at all. */
    static final int LIST_VIEW_THRESHOLD = 5_000;

    private static final Pattern TOO_MANY_LOOKUPS = Pattern.compile("-2147024749|SPQueryThrottledException");
    private static final Pattern LAST_ID = Pattern.compile("(?i)p_ID(?:=|%3d)(\\d{1,9})");
    private static final int PAGES_BEFORE_DOUBLING = 4;

    private final Rest rest;
    private final SiteList list;
    private final int maxPageSize;
    private Optional<Columns> columns = Optional.empty();
    private boolean hasTooManyLookups;
    private int pageSize;
    private int pagesAtThisSize;

    /**
     * Some consecutive rows.
     *
     * @param rows by ID, without those that have to be asked for alone
     * @param next the ID after which the next page starts; empty at the end of the list
     */
    record Page(List<Integer> ids, Map<Integer, Row> rows, OptionalInt next) {
        Optional<Row> row(int id) {
            return Optional.ofNullable(rows.get(id));
        }
    }

    Rows(Rest rest, SiteList list, int maxPageSize) {
        this.rest = rest;
        this.list = list;
        this.maxPageSize = maxPageSize;
        this.pageSize = maxPageSize;
    }

    Columns columns() throws IOException {
        if (columns.isEmpty()) {
            columns = Optional.of(Columns.read(rest, list));
        }
        return columns.orElseThrow();
    }

    boolean areReadable() throws IOException {
        try {
            rest.get(Row.query(list, items()).with("$top", "1"));
            return true;
        } catch (UnreadableException e) {
            return false;
        }
    }

    /** Empty if the server says that there is no such item. */
    Optional<Row> find(int id) throws IOException {
        String item = list.resourceOf(id);
        try {
            Row row = new Row(id, get(item, query -> query));
            for (Query more : queriesForOtherColumns(item)) {
                row = join(row, rest.get(more))
                        .orElseThrow(() -> new UnreadableException("it changed while it was being read"));
            }
            return Optional.of(row);
        } catch (UnreadableException e) {
            if (e.isNotFound()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** A page that is too long is halved until it fits, and later pages grow again. */
    Page after(int id) throws IOException {
        if (++pagesAtThisSize > PAGES_BEFORE_DOUBLING) {
            resize(Math.min(maxPageSize, pageSize * 2));
        }
        while (true) {
            try {
                return wholeRowsAfter(id);
            } catch (AnswerTooLongException e) {
                if (pageSize == 1) {
                    return idsAfter(id, 1);
                }
                resize(pageSize / 2);
            }
        }
    }

    /** As many IDs as one request can give, without their rows. */
    Page idsAfter(int id) throws IOException {
        return idsAfter(id, LIST_VIEW_THRESHOLD);
    }

    private Page idsAfter(int id, int count) throws IOException {
        return pageOf(rest.get(paged(new Query(items()).select("Id"), id, count)), id, Map.of());
    }

    private Page wholeRowsAfter(int id) throws IOException {
        Entity answer = get(items(), query -> paged(query, id, pageSize));
        Map<Integer, Row> rows = new HashMap<>();
        for (Entity item : answer.results()) {
            rows.put(item.number("Id"), Row.of(item));
        }
        for (Query more : queriesForOtherColumns(items())) {
            rows = joinAll(rows, rest.get(paged(more, id, pageSize)).results());
        }
        return pageOf(answer, id, rows);
    }

    /** To ask for all columns includes the lookups and people, of which SharePoint refuses more than twelve in a query. */
    private Entity get(String resource, UnaryOperator<Query> options) throws IOException {
        if (!hasTooManyLookups) {
            try {
                return rest.get(options.apply(Row.queryWithAllColumns(list, resource)));
            } catch (UnreadableException e) {
                if (!TOO_MANY_LOOKUPS.matcher(e.code()).find()) {
                    throw e;
                }
                hasTooManyLookups = true;
            }
        }
        return rest.get(options.apply(Row.query(list, resource)));
    }

    private List<Query> queriesForOtherColumns(String resource) throws IOException {
        if (!hasTooManyLookups) {
            return List.of();
        }
        return columns().selections().stream()
                .map(names -> new Query(resource).select("Id," + Row.VERSION + ',' + names))
                .toList();
    }

    private static Map<Integer, Row> joinAll(Map<Integer, Row> rows, List<Entity> more) throws UnreadableException {
        Map<Integer, Row> joined = new HashMap<>();
        for (Entity columns : more) {
            Optional.ofNullable(rows.get(columns.number("Id")))
                    .flatMap(row -> join(row, columns))
                    .ifPresent(row -> joined.put(row.id(), row));
        }
        return joined;
    }

    /** Empty if the item was edited between the two answers, since the later may then hold the words of a draft. */
    private static Optional<Row> join(Row row, Entity columns) {
        return row.entity().textOrEmpty(Row.VERSION).equals(columns.textOrEmpty(Row.VERSION))
                ? Optional.of(new Row(row.id(), row.entity().plus(columns)))
                : Optional.empty();
    }

    private static Page pageOf(Entity answer, int after, Map<Integer, Row> rows) throws UnreadableException {
        List<Integer> ids = new ArrayList<>();
        for (Entity item : answer.results()) {
            ids.add(item.number("Id"));
        }
        String link = answer.textOrEmpty("__next");
        if (link.isEmpty()) {
            return new Page(ids, rows, OptionalInt.empty());
        }
        // The link may lead further than the rows do, as when the account may read none of them.
        Matcher lastId = LAST_ID.matcher(link);
        int next = ids.stream().reduce(lastId.find() ? Integer.parseInt(lastId.group(1)) : 0, Math::max);
        if (next <= after) {
            throw new UnreadableException("SharePoint names a page as its own successor");
        }
        return new Page(ids, rows, OptionalInt.of(next));
    }

    private static Query paged(Query query, int after, int count) {
        return query.with("$top", String.valueOf(count)).with("$skiptoken", "Paged=TRUE&p_ID=" + after);
    }

    private void resize(int size) {
        pageSize = size;
        pagesAtThisSize = 1;
    }

    private String items() {
        return list.resource() + "/items";
    }
}
