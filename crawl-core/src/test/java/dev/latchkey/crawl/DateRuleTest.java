package dev.latchkey.crawl;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateRuleTest extends CrawlFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /news/2024/03/05/a    | <title>1 May 2020</title>                         | 2024-03-05
            /news/2024/03/a       | <p>                                               | 2024-03-01
            /news/x_20240305.html | <p>                                               | 2024-03-05
            /news/2024/a          | <title>Minutes of March 5th, 2021</title>         | 2021-03-05
            /a/2024/03/05         | <title>Report for Sep 2022</title>                | 2022-09-01
            /a                    | <meta name=Issued content="on 25.12.2023">        | 2023-12-25
            /a                    | Due 2099-01-01, born 1969-07-20, sent 3 June 2019 | 2019-06-03
            /a                    | 01/02/2024 or 2024-13-45 or 2024 or 12345678      | 2010-01-01
            /a                    | <meta name=date content=2015-01-01>               | 2015-01-01
            /server/a             | <meta name=date content=2015-01-01>               | 2010-01-01
            """)
    void theFirstRuleWithAValidDateCounts(String path, String html, String day) {
        site.page(path, html, "Last-Modified: Fri, 01 Jan 2010 00:00:00 GMT");
        crawler.dateRules(
                DateRule.lastModified("/server/"),
                DateRule.inUrl("/news/"),
                DateRule.inTitle("/"),
                DateRule.inMetadata("/", "issued"),
                DateRule.inText("/"));

        crawl(path);

        assertThat(sink.get(site.url(path)).date()).contains(Instant.parse(day + "T00:00:00Z"));
    }
}
