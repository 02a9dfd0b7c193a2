package dev.latchkey.chromium;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A connection in the DevTools protocol: JSON messages on a pair of pipes, each ended by a zero byte. Threads of its own read and write,
 * so that its one user never blocks on a browser that hangs.
 */
final class DevTools implements AutoCloseable {
    /** The session of commands that address the browser and no tab. */
    static final String BROWSER = "";

    private static final Logger LOG = LoggerFactory.getLogger(DevTools.class);
    private static final ObjectMapper JSON = new ObjectMapper().disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
    private static final int MAX_MESSAGE_BYTES = 4 << 20;
    private static final int MAX_MESSAGES_WAITING = 4;
    private static final JsonNode END = MissingNode.getInstance();

    private final BlockingQueue<JsonNode> received = new ArrayBlockingQueue<>(MAX_MESSAGES_WAITING);
    private final BlockingQueue<Map<String, Object>> toSend = new LinkedBlockingQueue<>();
    private final Thread reader;
    private final Thread writer;
    private volatile boolean closed;
    private int lastId;

    private DevTools(InputStream in, OutputStream out) {
        this.reader = daemon("reader", () -> read(in));
        this.writer = daemon("writer", () -> write(out));
    }

    static DevTools over(InputStream in, OutputStream out) {
        DevTools devTools = new DevTools(in, out);
        devTools.reader.start();
        devTools.writer.start();
        return devTools;
    }

    static Thread daemon(String job, Runnable work) {
        Thread thread = new Thread(work, "latchkey-chromium-" + job);
        thread.setDaemon(true);
        return thread;
    }

    /** Sends a command, and returns the id that its reply will have. A byte array among the parameters goes as Base64. */
    int send(String session, String method, Map<String, ?> parameters) {
        Map<String, Object> command = new HashMap<>(Map.of("id", ++lastId, "method", method, "params", parameters));
        if (!session.equals(BROWSER)) {
            command.put("sessionId", session);
        }
        toSend.add(command);
        return lastId;
    }

    /** The next reply or event, if it comes before a deadline in {@link System#nanoTime()}. */
    JsonNode next(long deadline) throws IOException, InterruptedException, TimeoutException {
        long left = deadline - System.nanoTime();
        if (left <= 0) {
            throw new TimeoutException();
        }
        JsonNode message = closed ? END : received.poll(left, TimeUnit.NANOSECONDS);
        if (message == null) {
            throw new TimeoutException();
        }
        if (message.isMissingNode()) {
            throw new IOException("the connection to the browser has ended");
        }
        return message;
    }

    /** Closes the pipes, and wakes whoever waits for a message. */
    @Override
    public void close() {
        closed = true;
        reader.interrupt();
        writer.interrupt();
        received.clear();
        received.offer(END);
    }

    private void read(InputStream in) {
        try {
            try (in) {
                readMessages(in);
            } catch (IOException e) {
                LOG.debug("Cannot read from the browser", e);
            }
            received.put(END);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void readMessages(InputStream in) throws IOException, InterruptedException {
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        for (int next = in.read(); next >= 0; next = in.read()) {
            if (next == 0) {
                received.put(JSON.readTree(message.toByteArray()));
                message.reset();
            } else if (message.size() < MAX_MESSAGE_BYTES) {
                message.write(next);
            } else {
                throw new IOException("A message is longer than " + MAX_MESSAGE_BYTES + " bytes");
            }
        }
    }

    private void write(OutputStream out) {
        try (out) {
            while (!closed) {
                JSON.writeValue(out, toSend.take());
                out.write(0);
                out.flush();
            }
        } catch (IOException e) {
            LOG.debug("Cannot write to the browser", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
