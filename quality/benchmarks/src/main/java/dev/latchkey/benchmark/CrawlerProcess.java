package dev.latchkey.benchmark;

import dev.latchkey.Appliance;
import dev.latchkey.opensearch.OpenSearchIndex;
import dev.latchkey.postgres.PostgresState;
import dev.latchkey.rig.PostgresServer;
import dev.latchkey.rig.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * The settings of processes that share one pass, and the program that each of them runs.
 *
 * @param index the URL of an index in OpenSearch
 * @param database the JDBC URL of PostgreSQL
 */
public record CrawlerProcess(
        String index,
        String database,
        String schema,
        Duration leaseTime,
        int hostLoad,
        int connections,
        List<String> startUrls) {
    private static final String INDEXED = "indexed ";

    public static void main(String[] args) throws IOException {
        List<String> lines = Files.readAllLines(Path.of(args[0]));
        new CrawlerProcess(
                        lines.get(0),
                        lines.get(1),
                        lines.get(2),
                        Duration.parse(lines.get(3)),
                        Integer.parseInt(lines.get(4)),
                        Integer.parseInt(lines.get(5)),
                        lines.subList(6, lines.size()))
                .crawl();
    }

    /** Starts one in a folder of its own. The settings go by a file, since they hold a password. */
    public Program start(Path folder) throws IOException {
        List<String> lines = new ArrayList<>(List.of(
                index, database, schema, leaseTime.toString(), String.valueOf(hostLoad), String.valueOf(connections)));
        lines.addAll(startUrls);
        Path settings = Files.write(Files.createTempFile(Files.createDirectories(folder), "settings", ".txt"), lines);
        return Program.java(
                folder,
                "256m",
                System.getProperty("java.class.path"),
                CrawlerProcess.class.getName(),
                settings.toString());
    }

    /** Waits for one to end, and returns how many pages it has indexed. */
    public static long indexedBy(Program process) throws IOException, InterruptedException {
        String output = process.output();
        return Long.parseLong(
                output.substring(output.lastIndexOf(INDEXED) + INDEXED.length()).strip());
    }

    private void crawl() throws IOException {
        try (Appliance appliance = Appliance.builder()
                .index(OpenSearchIndex.open(index))
                .state(PostgresState.builder()
                        .schema(schema)
                        .leaseTime(leaseTime)
                        .open(PostgresServer.at(database)))
                .startAt(startUrls.toArray(String[]::new))
                .hostLoad(hostLoad)
                .connections(connections)
                .build()) {
            System.out.println(INDEXED + appliance.crawlOnce().indexed());
        }
    }
}
