package dev.latchkey.extract;

import dev.latchkey.limits.Limits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The command line of a child JVM. */
final class ChildCommand {
    private static final List<String> OPTIONS = List.of(
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:+UseSerialGC",
            // Parsers are a lot of lukewarm code: optimizing it takes a core from the crawl for little gain.
            "-XX:TieredStopAtLevel=1",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:-UsePerfData",
            "-XX:-CreateCoredumpOnCrash",
            "-Djava.awt.headless=true",
            // A date without a zone must not depend on where the crawler runs.
            "-Duser.timezone=UTC",
            // Java 17's limits on XML. Tika allows 20 entities, and from Java 24 on a Word file would lose its text
            // without a word after 100,000 escaped characters or 100 levels.
            "-Djdk.xml.entityExpansionLimit=64000",
            "-Djdk.xml.entityReplacementLimit=3000000",
            "-Djdk.xml.totalEntitySizeLimit=50000000",
            "-Djdk.xml.maxGeneralEntitySizeLimit=0",
            "-Djdk.xml.maxParameterEntitySizeLimit=1000000",
            "-Djdk.xml.elementAttributeLimit=10000",
            "-Djdk.xml.maxElementDepth=0",
            // The host's logging back end is on the class path, and must not open the host's log files again.
            "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider",
            "-Dslf4j.internal.verbosity=ERROR",
            "-Dlog4j.provider=org.apache.logging.log4j.simple.internal.SimpleProvider",
            "-Dorg.apache.logging.log4j.simplelog.level=OFF",
            "-Dorg.apache.commons.logging.LogFactory=org.apache.commons.logging.impl.LogFactoryImpl",
            "-Dorg.apache.commons.logging.Log=org.apache.commons.logging.impl.NoOpLog");

    /** They are meant for the host: its heap size, its collector, and agents that listen on its ports. */
    private static final List<String> HOST_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private ChildCommand() {}

    static ProcessBuilder of(Limits limits, Workspace workspace, String signal) throws IOException {
        ClassPath.writeJar(workspace);
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(OPTIONS);
        command.add("-Xmx" + limits.extractionMemoryBytes() / 1024 + "k");
        command.add("-XX:ErrorFile=" + workspace.folder().resolve("crash.log"));
        command.add("-Djava.io.tmpdir=" + workspace.folder());
        command.addAll(List.of("-cp", workspace.classPathJar().toString(), ChildMain.class.getName()));
        command.addAll(List.of(signal, workspace.folder().toString()));
        command.addAll(arguments(limits));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        HOST_VARIABLES.forEach(builder.environment()::remove);
        return builder;
    }

    /** The limits that a child applies itself, from the arguments after the signal and the folder. */
    static Limits limits(List<String> arguments) {
        return Limits.builder()
                .textBytes(Integer.parseInt(arguments.get(0)))
                .linksPerPage(Integer.parseInt(arguments.get(1)))
                .embeddedDepth(Integer.parseInt(arguments.get(2)))
                .urlLength(Integer.parseInt(arguments.get(3)))
                .aclPrincipals(Integer.parseInt(arguments.get(4)))
                .otherDownloadBytes(Long.parseLong(arguments.get(5)))
                .textDownloadBytes(Long.parseLong(arguments.get(6)))
                .build();
    }

    private static List<String> arguments(Limits limits) {
        return List.of(
                String.valueOf(limits.textBytes()),
                String.valueOf(limits.linksPerPage()),
                String.valueOf(limits.embeddedDepth()),
                String.valueOf(limits.urlLength()),
                String.valueOf(limits.aclPrincipals()),
                String.valueOf(limits.otherDownloadBytes()),
                String.valueOf(limits.textDownloadBytes()));
    }
}
