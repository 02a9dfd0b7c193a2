package dev.latchkey.sharepoint;

/** One entry of the change log. It names what changed, and the present state is read from the thing itself. */
record LogEntry(Entity entity) {
    private static final int ADD = 1;
    private static final int UPDATE = 2;
    private static final int DELETE_OBJECT = 3;
    private static final int MOVE_AWAY = 5;
    private static final int MOVE_INTO = 6;
    private static final int ROLE_ADD = 8;
    private static final int ASSIGNMENT_ADD = 11;
    private static final int SYSTEM_UPDATE = 15;
    private static final int SCOPE_ADD = 17;

    /** Such as {@code SP.ChangeItem}. */
    String subject() throws UnreadableException {
        return entity.child("__metadata").text("type");
    }

    ChangeToken token() throws UnreadableException {
        return ChangeToken.of(entity.child("ChangeToken"));
    }

    boolean isAddition() throws UnreadableException {
        return type() == ADD;
    }

    boolean isDeletion() throws UnreadableException {
        return type() == DELETE_OBJECT;
    }

    /** Whether the item has left the place that the entry names. No entry tells where it has gone. */
    boolean isMoveAway() throws UnreadableException {
        return type() == MOVE_AWAY;
    }

    /** Whether the item has come to the place that the entry names. No entry tells where it was. */
    boolean isMoveInto() throws UnreadableException {
        return type() == MOVE_INTO;
    }

    boolean breaksInheritance() throws UnreadableException {
        return type() == SCOPE_ADD;
    }

    /**
     * Whether it may have changed what lies below, of which the log then says nothing. A rename, move or restore does, and so
     * may the loss of a right, which SharePoint carries into the scopes below. A type that is unknown here counts too.
     */
    boolean reachesBelow() throws UnreadableException {
        return switch (type()) {
            case ADD, UPDATE, SYSTEM_UPDATE, ROLE_ADD, ASSIGNMENT_ADD -> false;
            default -> true;
        };
    }

    private int type() throws UnreadableException {
        return entity.number("ChangeType");
    }
}
