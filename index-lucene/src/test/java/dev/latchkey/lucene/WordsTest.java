package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Query;
import dev.latchkey.search.Hit;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
    @AutoClose
    final Appliance appliance =
            Appliance.builder().index(LuceneIndex.inMemory()).build();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            en | AX4471B            | Order AX-4471-B now             | AX-4471-B
            en | AX-4471-B          | Order AX4471B now               | AX4471B
            en | ax-4471b           | Order AX4471-B now              | AX4471-B
            en | iso9001            | See ISO 9001 here               | ISO 9001
            en | 14001              | See ISO14001 here               | ISO14001
            en | nodejs             | Runs on Node.js today           | Node.js
            en | obrien             | Ask Pat O’Brien first           | O’Brien
            en | wifi               | A Wi-Fi-ready room              | Wi-Fi
            en | e-mail             | Two emails came                 | emails
            en | email              | Two e-mails came                | e-mails
            en | 1250000            | It costs 1,250,000-odd          | 1,250,000
            en | 1,250,000          | It costs 1250000 now            | 1250000
            de | 1250000            | Es kostet 1.250.000 Euro        | 1.250.000
            en | usa                | Made in the U.S.A. today        | U.S.A
            en | C++                | Written in C++17 today          | C++
            en | c#                 | Written in C#, mostly           | C#
            en | .NET               | Runs on .NET today              | .NET
            en | .net               | Runs on ASP.NET today           | .NET
            en | notepad            | Use Notepad++ for it            | Notepad++
            en | bus                | Two buses came                  | buses
            en | lenses             | One lens broke                  | lens
            en | reimburs*          | Ask for Reimbursement here      | Reimbursement
            en | organi*            | The organisation grew           | organisation
            en | Muenchen           | Flights to München today        | München
            en | München            | Flights to Muenchen today       | Muenchen
            de | Muenchen           | Flüge nach München heute        | München
            de | Rechnung           | Die Rechnungen sind da          | Rechnungen
            de | Vertrag            | Die Verträge sind da            | Verträge
            de | Abrechnung         | Die Reisekostenabrechnung fehlt | Reisekostenabrechnung
            de | Reisekosten        | Die Reisekostenabrechnung fehlt | Reisekostenabrechnung
            sv | försäkringar       | En reseförsäkring behövs        | reseförsäkring
            fr | journal            | Les journaux sont là            | journaux
            fr | avion              | Prenez l'avion demain           | avion
            pt | declaração         | As declarações chegaram         | declarações
            es | informacion        | Más información aquí            | información
            es | información        | Más informacion aquí            | informacion
            pt | declaracoes        | As declarações chegaram         | declarações
            ru | договор            | Список договоров здесь          | договоров
            ru | server             | Список servers здесь            | servers
            tr | kitap              | Yeni kitaplar geldi             | kitaplar
            ar | كتاب               | قرأت الكتاب أمس                 | الكتاب
            zh | 年假               | 员工的年假规定                  | 年假
            ja | タワー             | 東京タワーに行く                | タワー
            th | ลาพักร้อน            | วันลาพักร้อนของพนักงาน             | ลาพักร้อน
               | Rechnung           | Die Rechnungen für Mai sind da  | Rechnungen
            """)
    void findsAndMarksAWordAsPeopleTypeIt(String language, String typed, String text, String marked) {
        put("other", "es", "Las facturas han llegado");
        put("wanted", language, text);

        assertThat(search(typed))
                .singleElement()
                .satisfies(hit -> assertThat(hit.snippet().html()).contains("<b>" + marked + "</b>"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            en | C++      | Vitamin C and C# are sold
            en | C        | C++ and C# are sold
            en | .NET     | The net is at example.net
            en | 314      | Pi is 3.14
            en | secret   | The secret1 is out
            en | re*      | Reimbursement is due
            en | "reimb*" | Reimbursement is due
            de | Rechnung | Die Berechnung stimmt
            de | Mitte    | Die Mitteilung kam
            """)
    void findsNoWordThatOnlyLooksAlike(String language, String typed, String text) {
        put("other", language, text);

        assertThat(appliance.search(SearchRequest.of(Query.parse(typed)), Identity.anonymous()))
                .isEmpty();
    }

    @Test
    void theVeryWordRanksAboveItsOtherForms() {
        put("a", "de", "Die Reisekostenabrechnung fehlt");
        put("b", "de", "Die Abrechnungen fehlen");
        put("c", "de", "Die Abrechnung fehlt");

        assertThat(search("Abrechnung"))
                .extracting(Hit::url)
                .containsExactly("test://docs/c", "test://docs/b", "test://docs/a");
    }

    @Test
    void theNamesOfFoldersCount() {
        put("Projects/Light%20house/C++/minutes.txt", "en", "We met");

        assertThat(search("house C++ minutes")).hasSize(1);
        assertThat(search("intext:house")).isEmpty();
    }

    @Test
    void languagesCanBeCountedAndFilteredBy() {
        put("declared", "de-CH", "Hotel");
        put("detected", null, "Das Hotel ist für die ganze Woche ausgebucht");
        put("english", "en", "Hotel bar");
        put("unknown", null, "Hotel 7");

        assertThat(appliance
                        .search(SearchRequest.of("hotel").withFacets(Facet.language()), Identity.anonymous())
                        .facets()
                        .get(Facet.language()))
                .containsExactly(new Facet.Count("de", 2), new Facet.Count("en", 1));
        assertThat(search("hotel lang:de"))
                .extracting(Hit::url)
                .containsExactlyInAnyOrder("test://docs/declared", "test://docs/detected");
    }

    @Test
    void metadataIsFilteredAlikeInEveryLanguage() {
        appliance.put(Document.builder("test://docs/a", Access.PUBLIC)
                .language("de")
                .metadata("team", "Häuser und Gärten")
                .build());

        assertThat(search("inmeta:team~Häuser")).hasSize(1);
        assertThat(search("inmeta:team=\"häuser und gärten\"")).hasSize(1);
    }

    private void put(String name, String language, String text) {
        appliance.put(Document.builder("test://docs/" + name, Access.PUBLIC)
                .text(text)
                .language(Optional.ofNullable(language))
                .build());
    }

    private SearchResults search(String typed) {
        return appliance.search(typed, Identity.anonymous());
    }
}
