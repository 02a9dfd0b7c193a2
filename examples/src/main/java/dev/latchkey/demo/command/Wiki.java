package dev.latchkey.demo.command;

import dev.latchkey.feed.FeedIntake;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.Objects;

/** A feed of wiki pages whose ACLs inherit from their spaces. One record is faulty, to show how that is reported. */
final class Wiki {
    /** Its pages exist nowhere but in the feed, so they have a scheme that nothing fetches. */
    static final String URL = "wiki://wiki.example.com/";

    private Wiki() {}

    /** Returns when the pages can be searched. */
    static void feedInto(FeedIntake intake) throws IOException {
        try (InputStream feed = Objects.requireNonNull(Wiki.class.getResourceAsStream("wiki.xml"))) {
            intake.await(intake.accept(feed));
        } catch (InterruptedException e) {
            throw new InterruptedIOException("The demo was stopped");
        }
    }
}
