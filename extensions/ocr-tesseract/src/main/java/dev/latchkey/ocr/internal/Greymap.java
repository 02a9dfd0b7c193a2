package dev.latchkey.ocr.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A page in shades of grey, which Tesseract is given in the plainest format that it reads. */
final class Greymap {
    private final int width;
    private final int height;
    private final byte[] pixels;

    /** What is transparent becomes white, as on paper. */
    Greymap(BufferedImage picture) {
        this.width = picture.getWidth();
        this.height = picture.getHeight();
        BufferedImage grey = new BufferedImage(width, height, BufferedImage.TYPE_BYTE_GRAY);
        Graphics2D canvas = grey.createGraphics();
        canvas.drawImage(picture, 0, 0, Color.WHITE, null);
        canvas.dispose();
        this.pixels = ((DataBufferByte) grey.getRaster().getDataBuffer()).getData();
    }

    /** Whether each pixel equals the next. */
    boolean isBlank() {
        return Arrays.equals(pixels, 0, pixels.length - 1, pixels, 1, pixels.length);
    }

    void writeTo(Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            out.write(("P5 " + width + ' ' + height + " 255\n").getBytes(US_ASCII));
            out.write(pixels);
        }
    }
}
