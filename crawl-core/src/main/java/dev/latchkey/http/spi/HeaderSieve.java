package dev.latchkey.http.spi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import okio.Buffer;

/** Takes the lines of some headers out of one HTTP/1 reply as it arrives, and lets all other bytes pass. */
final class HeaderSieve {
    private static final Pattern INTERIM_STATUS = Pattern.compile("http/1\\.\\d 1");

    /** Takes the lines, in pieces. */
    interface Lines {
        void write(byte[] bytes, int offset, int length) throws IOException;
    }

    private enum State {
        /** Too little of the line is known to tell where it goes. */
        STARTING,
        PASSING,
        TAKING,
        IN_BODY
    }

    private final List<String> names;
    private final int longestName;
    private final Lines taken;
    private final Buffer start = new Buffer();
    private State state = State.STARTING;
    private boolean awaitsStatus = true;
    private boolean isInterim;

    /** The names are in lower case. */
    HeaderSieve(List<String> names, Lines taken) {
        this.names = names.stream().map(name -> name + ':').toList();
        this.longestName = this.names.stream().mapToInt(String::length).max().orElseThrow();
        this.taken = taken;
    }

    /** Whether the headers have ended. */
    boolean isDone() {
        return state == State.IN_BODY;
    }

    void sift(byte[] bytes, int offset, int length, Buffer passed) throws IOException {
        int end = offset + length;
        int next = offset;
        while (next < end && !isDone()) {
            int limit = state == State.STARTING ? Math.min(end, next + longestName - (int) start.size()) : end;
            int after = afterLine(bytes, next, limit);
            accept(bytes, next, after - next, passed);
            next = after;
        }
        passed.write(bytes, next, end - next);
    }

    /** Takes some of one line. */
    private void accept(byte[] bytes, int offset, int length, Buffer passed) throws IOException {
        boolean endsLine = bytes[offset + length - 1] == '\n';
        if (state == State.STARTING) {
            start.write(bytes, offset, length);
            if (endsLine || start.size() == longestName) {
                byte[] known = start.readByteArray();
                state = stateFor(new String(known, ISO_8859_1).toLowerCase(Locale.ROOT));
                route(known, 0, known.length, passed);
            }
        } else {
            route(bytes, offset, length, passed);
        }
        if (endsLine && !isDone()) {
            state = State.STARTING;
        }
    }

    private void route(byte[] bytes, int offset, int length, Buffer passed) throws IOException {
        if (state == State.TAKING) {
            taken.write(bytes, offset, length);
        } else {
            passed.write(bytes, offset, length);
        }
    }

    /** An interim reply, such as 103, passes whole, and another follows it. */
    private State stateFor(String line) {
        if (awaitsStatus) {
            awaitsStatus = false;
            isInterim = INTERIM_STATUS.matcher(line).lookingAt();
            return State.PASSING;
        }
        if (line.equals("\r\n") || line.equals("\n")) {
            awaitsStatus = true;
            return isInterim ? State.PASSING : State.IN_BODY;
        }
        return !isInterim && names.stream().anyMatch(line::startsWith) ? State.TAKING : State.PASSING;
    }

    private static int afterLine(byte[] bytes, int from, int limit) {
        for (int index = from; index < limit; index++) {
            if (bytes[index] == '\n') {
                return index + 1;
            }
        }
        return limit;
    }
}
