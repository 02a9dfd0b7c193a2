package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.imageio.ImageIO;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDDocumentInformation;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.PublicKeyProtectionPolicy;
import org.apache.pdfbox.pdmodel.encryption.PublicKeyRecipient;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.pdfbox.pdmodel.interactive.action.PDActionURI;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationLink;
import org.apache.poi.common.usermodel.HyperlinkType;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.DirectoryEntry;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.sl.usermodel.SlideShow;
import org.apache.poi.sl.usermodel.TextBox;
import org.apache.poi.ss.usermodel.Hyperlink;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.util.DefaultTempFileCreationStrategy;
import org.apache.poi.util.TempFile;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** Small files that all say the same. */
final class Samples {
    static final String TITLE = "Leave policy";
    static final String AUTHOR = "Ann Lee";
    static final String TEXT = "Parental leave at the café";
    static final String LINK = "https://example.com/form";
    static final Instant DATE = Instant.parse("2024-03-05T10:20:30Z");

    private Samples() {}

    static byte[] pdf() throws IOException {
        try (PDDocument document = pdfDocument()) {
            return bytes(document::save);
        }
    }

    static byte[] encryptedPdf(String password) throws IOException {
        try (PDDocument document = pdfDocument()) {
            document.protect(new StandardProtectionPolicy("owner", password, new AccessPermission()));
            return bytes(document::save);
        }
    }

    static byte[] pdfForACertificate() throws IOException, GeneralSecurityException, OperatorCreationException {
        KeyPair keys = KeyPairGenerator.getInstance("RSA").generateKeyPair();
        X500Name name = new X500Name("CN=" + AUTHOR);
        X509CertificateHolder certificate = new JcaX509v3CertificateBuilder(
                        name, BigInteger.ONE, Date.from(DATE), Date.from(DATE), name, keys.getPublic())
                .build(new JcaContentSignerBuilder("SHA256withRSA").build(keys.getPrivate()));
        PublicKeyRecipient reader = new PublicKeyRecipient();
        reader.setX509(new JcaX509CertificateConverter().getCertificate(certificate));
        reader.setPermission(new AccessPermission());
        PublicKeyProtectionPolicy policy = new PublicKeyProtectionPolicy();
        policy.addRecipient(reader);
        try (PDDocument document = pdfDocument()) {
            document.protect(policy);
            return bytes(document::save);
        }
    }

    private static PDDocument pdfDocument() throws IOException {
        BundledFont.install();
        PDDocument document = new PDDocument();
        PDPage page = new PDPage();
        document.addPage(page);
        try (PDPageContentStream content = new PDPageContentStream(document, page)) {
            content.beginText();
            content.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 12);
            content.newLineAtOffset(50, 700);
            content.showText(TEXT);
            content.endText();
        }
        PDActionURI action = new PDActionURI();
        action.setURI(LINK + "#part");
        PDAnnotationLink link = new PDAnnotationLink();
        link.setRectangle(new PDRectangle(10, 10));
        link.setAction(action);
        page.setAnnotations(List.of(link));
        PDDocumentInformation information = document.getDocumentInformation();
        information.setTitle(TITLE);
        information.setAuthor(AUTHOR);
        information.setSubject("Benefits");
        information.setKeywords("leave, pay");
        information.setCustomMetadataValue("google:aclusers", "mallory");
        information.setModificationDate(GregorianCalendar.from(DATE.atZone(ZoneOffset.UTC)));
        return document;
    }

    /** No library writes this format, so the file was saved from a word processor. */
    static byte[] doc() throws IOException {
        try (InputStream stream = Samples.class.getResourceAsStream("leave.doc")) {
            return stream.readAllBytes();
        }
    }

    static byte[] docx() throws IOException {
        try (XWPFDocument document = new XWPFDocument()) {
            document.getProperties().getCoreProperties().setTitle(TITLE);
            document.getProperties().getCoreProperties().setCreator(AUTHOR);
            document.getProperties().getCoreProperties().setSubjectProperty("Benefits");
            document.getProperties().getCoreProperties().setKeywords("leave, pay");
            document.createParagraph().createRun().setText(TEXT);
            document.createParagraph().createHyperlinkRun(LINK).setText("form");
            return bytes(document::write);
        }
    }

    static byte[] encryptedDocx() throws IOException, GeneralSecurityException {
        // The default folder is shared, and belongs to whichever user came first.
        TempFile.setTempFileCreationStrategy(new DefaultTempFileCreationStrategy(new File("target")));
        try (POIFSFileSystem container = new POIFSFileSystem()) {
            Encryptor encryptor = new EncryptionInfo(EncryptionMode.standard).getEncryptor();
            encryptor.confirmPassword("secret");
            try (OutputStream out = encryptor.getDataStream(container)) {
                out.write(docx());
            }
            return bytes(container::writeFilesystem);
        }
    }

    static byte[] workbook(Workbook workbook) throws IOException {
        try (workbook) {
            Row row = workbook.createSheet("Sheet").createRow(0);
            row.createCell(0).setCellValue(TEXT);
            row.createCell(1).setCellValue("form");
            Hyperlink link = workbook.getCreationHelper().createHyperlink(HyperlinkType.URL);
            link.setAddress(LINK);
            row.getCell(1).setHyperlink(link);
            return bytes(workbook::write);
        }
    }

    static byte[] slides(SlideShow<?, ?> show) throws IOException {
        try (show) {
            TextBox<?, ?> box = show.createSlide().createTextBox();
            box.setText(TEXT).createHyperlink().linkToUrl(LINK);
            return bytes(show::write);
        }
    }

    static byte[] odt() throws IOException {
        String namespaces = " xmlns:office='urn:oasis:names:tc:opendocument:xmlns:office:1.0'"
                + " xmlns:text='urn:oasis:names:tc:opendocument:xmlns:text:1.0'"
                + " xmlns:xlink='http://www.w3.org/1999/xlink' xmlns:dc='http://purl.org/dc/elements/1.1/'>";
        String content = "<office:document-content" + namespaces + "<office:body><office:text><text:p>" + TEXT
                + "</text:p><text:p><text:a xlink:href='" + LINK + "'>form</text:a></text:p>"
                + "</office:text></office:body></office:document-content>";
        String meta = "<office:document-meta" + namespaces + "<office:meta><dc:title>" + TITLE
                + "</dc:title></office:meta></office:document-meta>";
        return zip(List.of(
                Map.entry("mimetype", "application/vnd.oasis.opendocument.text".getBytes(UTF_8)),
                Map.entry("content.xml", content.getBytes(UTF_8)),
                Map.entry("meta.xml", meta.getBytes(UTF_8))));
    }

    static byte[] rtf() {
        return ("{\\rtf1\\ansi{\\info{\\title " + TITLE + "}}Parental leave at the caf\\'e9\\par"
                        + "{\\field{\\*\\fldinst HYPERLINK \"" + LINK + "\"}{\\fldrslt form}}}")
                .getBytes(UTF_8);
    }

    static byte[] mail(List<Map.Entry<String, byte[]>> attachments) {
        StringBuilder mail = new StringBuilder("""
                From: Ann Lee <ann@example.com>
                To: bob@example.com
                Subject: Leave policy
                Date: Tue, 5 Mar 2024 10:20:30 +0000
                MIME-Version: 1.0
                Content-Type: multipart/mixed; boundary=part

                --part
                Content-Type: text/plain; charset=iso-8859-2
                Content-Transfer-Encoding: quoted-printable

                Parental leave at the caf=E9 in =A3=F3d=BC
                """);
        for (Map.Entry<String, byte[]> attachment : attachments) {
            mail.append("--part\nContent-Type: application/octet-stream\nContent-Transfer-Encoding: base64\n")
                    .append("Content-Disposition: attachment; filename=" + attachment.getKey() + "\n\n")
                    .append(Base64.getMimeEncoder().encodeToString(attachment.getValue()) + "\n");
        }
        return mail.append("--part--\n").toString().getBytes(UTF_8);
    }

    static byte[] mbox() {
        return ("From ann@example.com Tue Mar  5 10:20:30 2024\n" + new String(mail(List.of()), UTF_8) + "\n")
                .getBytes(UTF_8);
    }

    static byte[] msg() throws IOException {
        try (POIFSFileSystem message = new POIFSFileSystem()) {
            message.createDocument(wide("IPM.Note"), "__substg1.0_001A001F");
            message.createDocument(wide(TITLE), "__substg1.0_0037001F");
            message.createDocument(wide(TEXT), "__substg1.0_1000001F");
            DirectoryEntry attachment = message.createDirectory("__attach_version1.0_#00000000");
            attachment.createDocument("__substg1.0_3707001F", wide("note.txt"));
            attachment.createDocument("__substg1.0_37010102", new ByteArrayInputStream("enclosed".getBytes(UTF_8)));
            return bytes(message::writeFilesystem);
        }
    }

    static byte[] image(String format) throws IOException {
        return bytes(out -> ImageIO.write(new BufferedImage(3, 2, BufferedImage.TYPE_INT_RGB), format, out));
    }

    static byte[] zip(List<Map.Entry<String, byte[]>> entries) throws IOException {
        return zip(entries, UTF_8);
    }

    static byte[] zip(List<Map.Entry<String, byte[]>> entries, Charset ofNames) throws IOException {
        return bytes(out -> {
            try (ZipOutputStream zip = new ZipOutputStream(out, ofNames)) {
                for (Map.Entry<String, byte[]> entry : entries) {
                    zip.putNextEntry(new ZipEntry(entry.getKey()));
                    zip.write(entry.getValue());
                }
            }
        });
    }

    static byte[] compressed(String method, String text) throws IOException {
        return bytes(out -> {
            try (OutputStream compressor = new CompressorStreamFactory().createCompressorOutputStream(method, out)) {
                compressor.write(text.getBytes(UTF_8));
            }
        });
    }

    static InputStream wide(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_16LE));
    }

    static byte[] bytes(Saver saver) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        saver.save(out);
        return out.toByteArray();
    }

    interface Saver {
        void save(OutputStream out) throws IOException;
    }
}
