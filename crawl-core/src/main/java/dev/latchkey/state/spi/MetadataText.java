package dev.latchkey.state.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.document.Metadata;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.StringJoiner;

/** The stored form of metadata: a line for each value, encoded as in a query. */
final class MetadataText {
    private MetadataText() {}

    static String of(Metadata metadata) {
        StringJoiner lines = new StringJoiner("\n");
        metadata.asMap()
                .forEach((name, values) -> values.forEach(value -> lines.add(
                        URLEncoder.encode(metadata.spellingOf(name), UTF_8) + '=' + URLEncoder.encode(value, UTF_8))));
        return lines.toString();
    }

    static Metadata read(String text) {
        Metadata.Builder metadata = Metadata.builder();
        text.lines()
                .map(line -> line.split("=", 2))
                .forEach(halves ->
                        metadata.add(URLDecoder.decode(halves[0], UTF_8), URLDecoder.decode(halves[1], UTF_8)));
        return metadata.build();
    }
}
