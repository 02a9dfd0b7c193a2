package dev.latchkey.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** How one run of the command ended, and what it printed. */
record Result(int status, String out, String err) {
    static Result run(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Stream.of(args).map(String::valueOf).toArray(String[]::new);
        return new Result(
                Latchkey.run(new PrintWriter(out), new PrintWriter(err), words), out.toString(), err.toString());
    }

    JsonNode json() throws IOException {
        assertThat(status).as(err).isZero();
        return new ObjectMapper().readTree(out);
    }
}
