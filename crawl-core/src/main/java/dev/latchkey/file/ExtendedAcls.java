package dev.latchkey.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.latchkey.internal.Recent;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Tells which files have an ACL beyond their mode, as {@code setfacl} gives them. Java cannot see one, so this asks {@code ls},
 * once for each folder. Thread-safe.
 */
final class ExtendedAcls {
    private static final int FOLDERS_KEPT = 1_000;

    /** A file's times come from a coarser clock than the system's. */
    private static final Duration GRAIN = Duration.ofMillis(50);

    /** The inode, the mode, and a plus sign. */
    private static final Pattern MARKED = Pattern.compile(" *(\\d+) +\\S{10}\\+ ");

    /** The path is an argument and not part of the script, and is in octal, which passes in any locale. */
    private static final String SCRIPT = "p=$(printf '%bx' \"$2\") && exec ls \"$1\" -- \"${p%x}\"";

    private record Question(String options, Path path) {}

    private record Answer(Instant asked, Set<Long> inodes) {}

    private final Recent<Question, Answer> answers = new Recent<>(FOLDERS_KEPT);

    void forget() {
        answers.clear();
    }

    /** An answer holds until the file's inode changes, as it does with a new ACL. */
    boolean isOn(Path path, long inode, FileTime changed, boolean isFolder) throws IOException {
        Answer answer = isFolder
                ? ask(new Question("-lindq", path))
                : ask(new Question("-linAq", Objects.requireNonNull(path.getParent())));
        if (changed.toInstant().plus(GRAIN).isAfter(answer.asked())) {
            answer = run(new Question("-lindq", path));
        }
        return answer.inodes().contains(inode);
    }

    private Answer ask(Question question) throws IOException {
        Optional<Answer> known = answers.get(question);
        return known.isPresent() ? known.get() : run(question);
    }

    private Answer run(Question question) throws IOException {
        Instant asked = Instant.now();
        Set<Long> inodes = new HashSet<>();
        Process ls = start(question);
        try (BufferedReader lines = ls.inputReader(ISO_8859_1)) {
            lines.lines()
                    .map(MARKED::matcher)
                    .filter(Matcher::lookingAt)
                    .forEach(line -> inodes.add(Long.parseUnsignedLong(line.group(1))));
            if (ls.waitFor() != 0) {
                throw new IOException("ls could not tell whether " + question.path() + " has an ACL");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the crawl is over");
        } finally {
            ls.destroy();
        }
        Answer answer = new Answer(asked, inodes);
        answers.put(question, answer);
        return answer;
    }

    private static Process start(Question question) throws PosixPermissions.UnknownException {
        String octal = URLDecoder.decode(question.path().toUri().getRawPath().replace("+", "%2B"), ISO_8859_1)
                .chars()
                .mapToObj("\\0%03o"::formatted)
                .collect(Collectors.joining());
        ProcessBuilder command = new ProcessBuilder("/bin/sh", "-c", SCRIPT, "sh", question.options(), octal)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        command.environment().keySet().retainAll(Set.of("PATH"));
        try {
            return command.start();
        } catch (IOException e) {
            throw new PosixPermissions.UnknownException("there is no shell to look for ACLs with ls");
        }
    }
}
