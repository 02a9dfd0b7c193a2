package dev.latchkey.testkit;

import java.util.function.UnaryOperator;

class HttpFetcherContractTest implements FetcherContract {
    @Override
    public Source newSource() {
        return new SiteSource(UnaryOperator.identity());
    }
}
