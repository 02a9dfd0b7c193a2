package dev.latchkey.file;

import dev.latchkey.internal.LruCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells which files have an ACL beyond their mode, as {@code setfacl} gives them. Java cannot see one, so this asks {@code ls},
 * once for each folder. Thread-safe.
 */
final class ExtendedAcls {
    private static final int FOLDERS_KEPT = 1_000;
    private static final int TURNS = 64;
    private static final String ALONE = "-d";
    private static final String WITH_CONTENTS = "-a";
    private static final Answer NONE = new Answer(Instant.MIN, Set.of());

    /** A file's times come from a coarser clock than the system's. */
    private static final Duration GRAIN = Duration.ofMillis(50);

    /** The inode tells a folder from one that takes its place. */
    private record Question(String options, Path path, long inode) {}

    private record Answer(Instant asked, Set<Long> inodes) {}

    private final Ls ls = Ls.ofThisSystem();
    private final LruCache<Question, Answer> answers = new LruCache<>(FOLDERS_KEPT);

    /** Several threads reach a folder at once, and all but one wait for its answer. */
    private final List<Object> turns = Stream.generate(Object::new).limit(TURNS).toList();

    void forget() {
        answers.clear();
    }

    /** An answer holds until the file's inode changes, as it does with a new ACL. */
    boolean isOn(Path path, long inode, FileTime changed, boolean isFolder) throws IOException {
        Question alone = new Question(ALONE, path, inode);
        Answer answer = isFolder
                ? answers.get(alone)
                        .or(() -> answers.get(new Question(WITH_CONTENTS, path, inode)))
                        .orElse(NONE)
                : listingOf(Objects.requireNonNull(path.getParent()));
        if (changed.toInstant().plus(GRAIN).isAfter(answer.asked())) {
            answer = run(alone).orElseThrow(() -> new IOException("ls could not tell whether " + path + " has an ACL"));
            if (isFolder) {
                answers.put(alone, answer);
            }
        }
        return answer.inodes().contains(inode);
    }

    /** It fails if any entry vanishes meanwhile, and then each file is asked about alone. */
    private Answer listingOf(Path folder) throws IOException {
        Question question = new Question(WITH_CONTENTS, folder, (Long) Files.getAttribute(folder, "unix:ino"));
        synchronized (turns.get(Math.floorMod(folder.hashCode(), TURNS))) {
            Optional<Answer> known = answers.get(question);
            Answer answer = known.isPresent() ? known.get() : run(question).orElse(NONE);
            answers.put(question, answer);
            return answer;
        }
    }

    private Optional<Answer> run(Question question) throws IOException {
        Instant asked = Instant.now();
        return ls.inodesWithAcl(question.options(), question.path()).map(inodes -> new Answer(asked, inodes));
    }
}
