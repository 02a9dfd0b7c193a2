package dev.latchkey.testkit;

import java.util.function.UnaryOperator;

class JournalContractTest implements ConnectorContract {
    @Override
    public Repository newRepository() {
        return new Journal(UnaryOperator.identity());
    }
}
