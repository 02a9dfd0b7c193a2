package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.limits.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.apache.poi.hpsf.Filetime;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MailTest {
    private static final Extractor EXTRACTOR = Extractor.create(Limits.defaults());
    private static final String SEPARATOR = "From ann@example.com Tue Mar  5 10:20:30 2024\n";
    private static final String KEYS = """
            From: Ann Lee <ann@example.com>
            Subject: Keys
            Date: Tue, 5 Mar 2024 11:20:30 +0100

            They hang by the door.

            From now on, lock it.
            """;

    @AfterAll
    static void close() {
        EXTRACTOR.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", SEPARATOR, "From - Tue Mar 05 10:20:30 2024\r\n", "\uFEFF", "X-Unusual: 1\n"})
    void keepsAMailsSenderSubjectAndDateHoweverItStarts(String start) throws Exception {
        Extraction mail = read("a.eml", (start + KEYS).getBytes(UTF_8));

        assertThat(mail.mediaType()).isEqualTo("message/rfc822");
        assertThat(mail.title()).isEqualTo("Keys");
        assertThat(mail.date()).contains(Samples.DATE);
        assertThat(mail.metadata().all("from")).containsExactly("Ann Lee <ann@example.com>");
        assertThat(mail.text()).isEqualTo("They hang by the door.\nFrom now on, lock it.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\r\n", "\r"})
    void readsAMailWithAnyLineEnd(String lineEnd) throws Exception {
        Extraction mail = read("a.eml", KEYS.replace("\n", lineEnd).getBytes(UTF_8));

        assertThat(mail.title()).isEqualTo("Keys");
        assertThat(mail.text()).startsWith("They hang by the door.");
    }

    @Test
    void keepsASubjectThatWouldBeALeftoverInAFile() throws Exception {
        assertThat(read("a.eml", KEYS.replace("Keys", "Budget.xlsx").getBytes(UTF_8))
                        .title())
                .isEqualTo("Budget.xlsx");
    }

    @Test
    void readsHeadersThatAreNotEncodedInTheCharsetOfTheBody() throws Exception {
        String headers = "From: Иван <ivan@example.com>\r\nSubject: Отпуск\r\n";
        String text = "Заявление на отпуск нужно подать в отдел кадров за две недели до его начала.";
        String declared = headers + "Content-Type: text/plain; charset=\"windows-1251\"\r\n\r\nДа";

        for (String saved : List.of(headers + "\r\n" + text, declared, SEPARATOR + declared)) {
            Extraction mail = read("a.eml", saved.getBytes(Charset.forName("windows-1251")));

            assertThat(mail.title()).isEqualTo("Отпуск");
            assertThat(mail.metadata().all("from")).containsExactly("Иван <ivan@example.com>");
            assertThat(mail.text()).isIn(text, "Да");
        }
    }

    @Test
    void givesEachMailOfAMailboxASectionWithItsHeaders() throws Exception {
        String earlier = "From: bob@example.com\nSubject: Oars\nDate: 1 Feb 2024 09:00:00 +0000\n\n>From the shed.\n";

        Extraction mailbox = read("a.mbox", (SEPARATOR + KEYS + "\n" + SEPARATOR + earlier).getBytes(UTF_8));

        assertThat(Sections.of(mailbox))
                .containsExactly(
                        "[Keys] Keys|Ann Lee <ann@example.com>|2024-03-05|They hang by the door.|From now on, lock it.",
                        "[Oars] Oars|bob@example.com|2024-02-01|From the shed.");
        assertThat(mailbox.title()).isEmpty();
        assertThat(mailbox.date()).contains(Samples.DATE);
        assertThat(mailbox.metadata().all("from")).containsExactly("Ann Lee <ann@example.com>", "bob@example.com");
    }

    @Test
    void datesAnOutlookMessageByWhenItWasSentAndNotSaved() throws Exception {
        Extraction mail = read("a.msg", outlookMessage());

        assertThat(mail.title()).isEqualTo("Keys");
        assertThat(mail.date()).contains(Samples.DATE);
        assertThat(mail.metadata().all("from")).containsExactly("Ann Lee", "ann@example.com");
    }

    @Test
    void keepsTheHeadersOfAttachedMails() throws Exception {
        for (Map.Entry<String, byte[]> mail :
                List.of(Map.entry("a.eml", KEYS.getBytes(UTF_8)), Map.entry("a.msg", outlookMessage()))) {
            assertThat(read("a.zip", Samples.zip(List.of(mail))).text())
                    .containsSubsequence("Keys", mail.getKey(), "Ann Lee", "ann@example.com", "2024-03-05", "door");
        }
    }

    private static byte[] outlookMessage() throws IOException {
        ByteBuffer times =
                ByteBuffer.allocate(64).order(ByteOrder.LITTLE_ENDIAN).position(32);
        times.putInt(0x00390040).putInt(6).putLong(Filetime.dateToFileTime(Date.from(Samples.DATE)));
        Date saved = Date.from(Instant.parse("2025-09-01T08:00:00Z"));
        times.putInt(0x30080040).putInt(6).putLong(Filetime.dateToFileTime(saved));
        try (POIFSFileSystem message = new POIFSFileSystem()) {
            message.createDocument(new ByteArrayInputStream(times.array()), "__properties_version1.0");
            message.createDocument(Samples.wide("IPM.Note"), "__substg1.0_001A001F");
            message.createDocument(Samples.wide("Keys"), "__substg1.0_0037001F");
            message.createDocument(Samples.wide("Ann Lee"), "__substg1.0_0C1A001F");
            message.createDocument(Samples.wide("ann@example.com"), "__substg1.0_0C1F001F");
            message.createDocument(Samples.wide("They hang by the door."), "__substg1.0_1000001F");
            return Samples.bytes(message::writeFilesystem);
        }
    }

    private static Extraction read(String name, byte[] bytes) throws Exception {
        return EXTRACTOR.extract(RawContent.of(name, "", bytes));
    }
}
