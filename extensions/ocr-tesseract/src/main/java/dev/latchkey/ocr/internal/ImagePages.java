package dev.latchkey.ocr.internal;

import dev.latchkey.extract.spi.ScanJob;
import java.awt.image.BufferedImage;
import java.io.IOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;

/**
 * The pages of an image.
 *
 * @param hasPages true for a TIFF. The further pictures of another format are an animation
 */
record ImagePages(ImageInputStream file, ImageReader reader, boolean hasPages) implements Pages {
    static ImagePages open(ScanJob job) throws IOException {
        ImageReader reader = ImageIO.getImageReadersByMIMEType(job.mediaType()).next();
        ImageInputStream file = new FileImageInputStream(job.file().toFile());
        reader.setInput(file, false, true);
        return new ImagePages(file, reader, job.mediaType().equals("image/tiff"));
    }

    @Override
    public int count() throws IOException {
        return hasPages ? reader.getNumImages(true) : 1;
    }

    @Override
    public BufferedImage draw(int page) throws IOException {
        int step = (int) Math.ceil(Pages.reductionOf(reader.getWidth(page - 1), reader.getHeight(page - 1)));
        ImageReadParam everyStep = reader.getDefaultReadParam();
        everyStep.setSourceSubsampling(step, step, 0, 0);
        return reader.read(page - 1, everyStep);
    }

    @Override
    public void close() throws IOException {
        reader.dispose();
        file.close();
    }
}
