package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.latchkey.access.Acl;
import dev.latchkey.credential.Secret;
import dev.latchkey.extract.ExtractionException.Reason;
import dev.latchkey.limits.Limits;
import dev.latchkey.url.Url;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDDocumentNameDictionary;
import org.apache.pdfbox.pdmodel.PDEmbeddedFilesNameTreeNode;
import org.apache.pdfbox.pdmodel.common.filespecification.PDComplexFileSpecification;
import org.apache.pdfbox.pdmodel.common.filespecification.PDEmbeddedFile;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.DirectoryEntry;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class ProtectedFilesTest {
    private static final Acl ANN = Acl.builder().permitUsers("ann").build();
    private static final Extractor EXTRACTOR = Extractor.create(
            Limits.defaults(),
            ExtractionRules.builder()
                    .password("/known/", "wrong")
                    .password("/known/", "a password that PDF forbids\n")
                    .password("/spare/", Secret.fromEnvironment("LATCHKEY_NO_SUCH_VARIABLE"))
                    .password("/spare/", "secret")
                    .password("/known/", "secret")
                    .password("/unknown/", "hunter2")
                    .password("/unset/", Secret.fromEnvironment("LATCHKEY_NO_SUCH_VARIABLE"))
                    .decryptor(
                            "/opened/",
                            "1",
                            (url, file) ->
                                    Optional.of(Decrypted.licensedTo(ANN, RawContent.of("a.pdf", "", Samples.pdf()))))
                    .decryptor("/declined/", "1", (url, file) -> Optional.empty())
                    .decryptor("/down/", "1", (url, file) -> {
                        throw new IOException("the rights server is down");
                    })
                    .build());

    @AfterAll
    static void close() {
        EXTRACTOR.close();
    }

    @Test
    void aPasswordIsToldFromACertificate() throws Exception {
        assertThat(refusal("a.pdf", Samples.encryptedPdf("secret")).reason()).isEqualTo(Reason.PASSWORD);
        assertThat(refusal("a.docx", Samples.encryptedDocx()).reason()).isEqualTo(Reason.PASSWORD);
        assertThat(refusal("a.xls", encryptedXls()).reason()).isEqualTo(Reason.PASSWORD);
        assertThat(refusal("a.pdf", Samples.pdfForACertificate()).reason()).isEqualTo(Reason.ENCRYPTED);
    }

    @Test
    void everyKindOfRightsManagementIsToldFromAPassword() throws Exception {
        Map<String, byte[]> files = Map.of(
                "new.docx", rightsManagedOffice("DRMEncryptedDataSpace", "EncryptedPackage"),
                "old.doc", rightsManagedOffice("\tDRMDataSpace", "\tDRMContent"),
                "cover.pdf", pdfCover(),
                "handler.pdf",
                        new String(Samples.encryptedPdf("secret"), ISO_8859_1)
                                .replace("/Standard", "/Vendor01")
                                .getBytes(ISO_8859_1),
                "notes.ptxt", ".pfile\3\0\0\0<XrML>ann@example.com</XrML>".getBytes(ISO_8859_1),
                "cover.eml", mailWith("message_v4.rpmsg"));

        assertThat(files)
                .allSatisfy((name, bytes) -> assertThat(refusal("known/" + name, bytes))
                        .as(name)
                        .hasMessage("the file is protected by rights management"));
    }

    @Test
    void aTextThatOnlySpeaksOfEnvelopesAndAnOrdinaryMailAreRead() throws Exception {
        assertThat(read("a.txt", ".pfile is an ending".getBytes(ISO_8859_1)).text())
                .contains("ending");
        assertThat(read("a.eml", mailWith("message.bin")).text()).contains("notice");
    }

    @Test
    void aCoverInsideAnArchiveIsNoPartOfItsText() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("cover.pdf"));
            zip.write(pdfCover());
        }

        Extraction archive = read("a.zip", bytes.toByteArray());

        assertThat(archive.text()).contains("cover.pdf").doesNotContain(Samples.TEXT);
        assertThat(archive.truncated()).isTrue();
    }

    @Test
    void thePasswordsForAUrlAreTriedInTurn() throws Exception {
        assertThat(read("known/a.pdf", Samples.encryptedPdf("secret")).text()).contains(Samples.TEXT);
        assertThat(read("known/a.docx", Samples.encryptedDocx()).text()).contains(Samples.TEXT);
        assertThat(read("known/a.xls", encryptedXls()).text()).contains(Samples.TEXT);
    }

    @Test
    void aPasswordThatIsNotAtHandHoldsUpNoOther() throws Exception {
        assertThat(read("spare/a.docx", Samples.encryptedDocx()).text()).contains(Samples.TEXT);
    }

    @Test
    void aPasswordThatAesEncryptionForbidsHoldsUpNoOther() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (PDDocument pdf = Loader.loadPDF(Samples.pdf())) {
            StandardProtectionPolicy aes = new StandardProtectionPolicy("owner", "secret", new AccessPermission());
            aes.setEncryptionKeyLength(256);
            pdf.protect(aes);
            pdf.save(bytes);
        }

        assertThat(read("known/a.pdf", bytes.toByteArray()).text()).contains(Samples.TEXT);
    }

    @Test
    void aFileThatNeedsNoPasswordIsReadWhateverTheRulesSay() throws Exception {
        assertThat(read("unknown/a.pdf", Samples.encryptedPdf("")).text()).contains(Samples.TEXT);
    }

    @Test
    void aPasswordThatIsWrongOrNotAtHandLeavesTheFileUnread() throws Exception {
        assertThat(refusal("unknown/a.pdf", Samples.encryptedPdf("secret")))
                .hasMessage("the file is protected by a password");
        assertThat(refusal("unset/a.pdf", Samples.encryptedPdf("secret")))
                .hasMessageContainingAll("password", "LATCHKEY_NO_SUCH_VARIABLE");
    }

    @Test
    void theFingerprintTellsNothingOfAPasswordButThatThereIsOne() {
        assertThat(ExtractionRules.builder().password("/hr/", "one").build().fingerprint())
                .isEqualTo(ExtractionRules.builder()
                        .password("/hr/", "two")
                        .build()
                        .fingerprint())
                .isNotEqualTo(ExtractionRules.none().fingerprint());
    }

    @Test
    void aDecryptorGivesTheTextAndTheLicenceOfEncryptedFilesOnly() throws Exception {
        Extraction opened = read("opened/a.docx", rightsManagedOffice("DRMEncryptedDataSpace", "EncryptedPackage"));

        assertThat(opened.text()).contains(Samples.TEXT);
        assertThat(opened.licence()).contains(ANN);
        assertThat(read("opened/a.docx", Samples.docx()).licence()).isEmpty();
    }

    @Test
    void aDecryptorThatDeclinesOrFailsLeavesTheFileUnread() throws Exception {
        assertThat(refusal("declined/a.pdf", pdfCover()).reason()).isEqualTo(Reason.RIGHTS_MANAGED);
        assertThat(refusal("down/a.pdf", pdfCover())).hasMessageContainingAll("rights management", "server is down");
    }

    @Test
    void aLicenceCannotInherit() {
        Acl inheriting = Acl.builder().inheritFrom("docs://files/").build();

        assertThatThrownBy(() -> Decrypted.licensedTo(inheriting, RawContent.of("", "", new byte[0])))
                .hasMessageContaining("cannot inherit");
    }

    private static Extraction read(String path, byte[] bytes) throws ExtractionException, InterruptedException {
        Url url = Url.of("https://example.com/" + path);
        return EXTRACTOR.extract(RawContent.of(url.fileName(), "", bytes), url);
    }

    private static ExtractionException refusal(String path, byte[] bytes) {
        return catchThrowableOfType(ExtractionException.class, () -> read(path, bytes));
    }

    private static byte[] encryptedXls() throws IOException {
        Biff8EncryptionKey.setCurrentUserPassword("secret");
        try {
            return Samples.workbook(new HSSFWorkbook());
        } finally {
            Biff8EncryptionKey.setCurrentUserPassword(null);
        }
    }

    private static byte[] rightsManagedOffice(String dataSpace, String content) throws IOException {
        try (POIFSFileSystem file = new POIFSFileSystem()) {
            DirectoryEntry spaces = file.createDirectory("\6DataSpaces").createDirectory("DataSpaceInfo");
            spaces.createDocument(dataSpace, new ByteArrayInputStream(new byte[8]));
            file.createDocument(new ByteArrayInputStream(new byte[64]), content);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            file.writeFilesystem(bytes);
            return bytes.toByteArray();
        }
    }

    /** An ordinary page, around an encrypted payload. */
    private static byte[] pdfCover() throws IOException {
        try (PDDocument pdf = Loader.loadPDF(Samples.pdf())) {
            PDComplexFileSpecification payload = new PDComplexFileSpecification();
            payload.setFile("MicrosoftIRMServices Protected PDF.pdf");
            payload.setEmbeddedFile(new PDEmbeddedFile(pdf, new ByteArrayInputStream(new byte[64])));
            payload.getCOSObject().setName("AFRelationship", "EncryptedPayload");
            PDEmbeddedFilesNameTreeNode files = new PDEmbeddedFilesNameTreeNode();
            files.setNames(Map.of(payload.getFile(), payload));
            PDDocumentNameDictionary names = new PDDocumentNameDictionary(pdf.getDocumentCatalog());
            names.setEmbeddedFiles(files);
            pdf.getDocumentCatalog().setNames(names);
            pdf.getDocumentCatalog().getCOSObject().setItem(COSName.getPDFName("Collection"), new COSDictionary());
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            pdf.save(bytes);
            return bytes.toByteArray();
        }
    }

    private static byte[] mailWith(String attachment) {
        return """
                From: ann@example.com
                To: pat@example.com
                Subject: Plans
                MIME-Version: 1.0
                Content-Type: multipart/mixed; boundary=b

                --b
                Content-Type: text/plain

                This notice says how to open the message.
                --b
                Content-Type: application/octet-stream
                Content-Disposition: attachment; filename="%s"
                Content-Transfer-Encoding: base64

                dugEYMQR44YAAAAA
                --b--
                """.formatted(attachment).getBytes(ISO_8859_1);
    }
}
