package dev.latchkey.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An installed stand-alone Samba on loopback, which keeps {@code smb.conf} and all its state in a folder. It needs root. */
public final class Smbd implements AutoCloseable {
    private final Shell shell;
    private final int port = Program.freePort();
    private @Nullable Program program;

    /** Sets it up, with further global settings and then its shares. {@code HOME} in them stands for the folder. */
    public Smbd(Shell shell, String settings) throws IOException {
        this.shell = shell;
        Files.createDirectory(shell.home().resolve("private"));
        Files.createDirectory(shell.home().resolve("state"));
        String own = """
                [global]
                server role = standalone server
                interfaces = 127.0.0.1
                bind interfaces only = yes
                smb ports = %s
                disable netbios = yes
                multicast dns register = no
                name resolve order = host
                load printers = no
                disable spoolss = yes
                printcap name = /dev/null
                usershare max shares = 0
                private dir = HOME/private
                lock directory = HOME/state
                state directory = HOME/state
                cache directory = HOME/state
                pid directory = HOME/state
                ncalrpc dir = HOME/state/ncalrpc
                log file = HOME/log.smbd
                """.formatted(port);
        Files.writeString(
                shell.home().resolve("smb.conf"),
                (own + settings).replace("HOME", shell.home().toString()));
    }

    /** Samba starts it on demand. It detaches itself, and leaves its process's number in a file. */
    public static void endRpcDaemon(Path pidFolder) throws IOException {
        Path daemon = pidFolder.resolve("samba-dcerpcd.pid");
        if (Files.exists(daemon)) {
            ProcessHandle.of(Long.parseLong(Files.readString(daemon).strip())).ifPresent(Program::kill);
            Files.deleteIfExists(daemon);
        }
    }

    public int port() {
        return port;
    }

    public String url(String path) {
        return "smb://127.0.0.1:" + port + path;
    }

    /** Gives a user of the system a password, with further options of {@code pdbedit}. */
    public void addUser(String user, String password, String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                "sh", "-c", "printf '%s\\n' \"$0\" \"$0\" | pdbedit -s smb.conf -a -t -u \"$@\"", password, user));
        command.addAll(List.of(options));
        shell.run(command.toArray(String[]::new));
    }

    /** Starts it, for the first time or after it was closed. */
    public void start() throws IOException, InterruptedException {
        String home = shell.home().toString();
        program = shell.serve(
                port, "setsid", "smbd", "--foreground", "--no-process-group", "-s", home + "/smb.conf", "-l", home);
    }

    /** The processes that serve its connections. */
    public List<ProcessHandle> children() {
        return program == null ? List.of() : program.process().children().toList();
    }

    @Override
    public void close() throws IOException {
        if (program != null) {
            program.close();
        }
        endRpcDaemon(shell.home().resolve("state"));
    }
}
