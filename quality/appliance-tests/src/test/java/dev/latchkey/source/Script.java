package dev.latchkey.source;

import dev.latchkey.access.Access;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** A connector that does something else in each pass, and notes the checkpoints that it is given. */
final class Script implements Connector {
    static final String NO_CHECKPOINT = "none";

    interface Pass {
        void into(Emitter out) throws Exception;
    }

    private final Queue<Pass> passes = new ConcurrentLinkedQueue<>();
    private final List<String> checkpoints = new CopyOnWriteArrayList<>();

    static String url(String id) {
        return "script://items/" + id;
    }

    static Item item(String id) {
        return Item.builder(url(id), Access.PUBLIC).text("text " + id).build();
    }

    Script then(Pass pass) {
        passes.add(pass);
        return this;
    }

    /** A pass that emits each item, and then its id as a checkpoint. */
    Script thenList(String... ids) {
        return then(out -> list(out, ids));
    }

    Script thenFail(Exception failure, String... idsBefore) {
        return then(out -> {
            list(out, idsBefore);
            throw failure;
        });
    }

    List<String> checkpoints() {
        return List.copyOf(checkpoints);
    }

    @Override
    public void traverse(Optional<String> checkpoint, Emitter out) throws Exception {
        checkpoints.add(checkpoint.orElse(NO_CHECKPOINT));
        Pass pass = passes.poll();
        if (pass != null) {
            pass.into(out);
        }
    }

    private static void list(Emitter out, String... ids) throws IOException {
        for (String id : ids) {
            out.emit(item(id));
            out.checkpoint(id);
        }
    }
}
