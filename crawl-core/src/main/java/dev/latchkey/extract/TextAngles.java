package dev.latchkey.extract;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.apache.pdfbox.contentstream.PDFStreamEngine;
import org.apache.pdfbox.contentstream.operator.DrawObject;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.contentstream.operator.state.Concatenate;
import org.apache.pdfbox.contentstream.operator.state.Restore;
import org.apache.pdfbox.contentstream.operator.state.Save;
import org.apache.pdfbox.contentstream.operator.state.SetMatrix;
import org.apache.pdfbox.contentstream.operator.text.BeginText;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.util.Matrix;

/**
 * Finds the angles at which a PDF draws its text, without loading a font. Tika breaks rotated text into letters unless it is told to
 * detect angles. It then reads every page once to find them and once more for each, which an upright file is spared.
 */
final class TextAngles extends PDFStreamEngine {
    private static final Set<String> SHOW_TEXT = Set.of("Tj", "TJ", "'", "\"");
    private static final int FULL_CIRCLE = 360;

    /** A map with labels at every angle would not be read in time. */
    private static final int MOST_EXTRA_READINGS = 60;

    private static final int READINGS_PER_PAGE = 4;

    private final BitSet angles = new BitSet();

    private TextAngles() {
        addOperator(new BeginText(this));
        addOperator(new SetMatrix(this));
        addOperator(new Concatenate(this));
        addOperator(new Save(this));
        addOperator(new Restore(this));
        addOperator(new DrawObject(this));
    }

    static boolean areWorthDetecting(PDDocument document) throws IOException {
        boolean isRotated = false;
        int extraReadings = 0;
        for (PDPage page : document.getPages()) {
            TextAngles found = new TextAngles();
            found.processPage(page);
            isRotated |= found.angles.length() > 1 || (page.getRotation() != 0 && !found.angles.isEmpty());
            extraReadings += found.angles.cardinality() - READINGS_PER_PAGE;
        }
        return isRotated && extraReadings <= MOST_EXTRA_READINGS;
    }

    @Override
    protected void unsupportedOperator(Operator operator, List<COSBase> operands) {
        if (SHOW_TEXT.contains(operator.getName()) && getTextMatrix() != null) {
            Matrix drawn = getTextMatrix().multiply(getGraphicsState().getCurrentTransformationMatrix());
            long degrees = Math.round(Math.toDegrees(Math.atan2(drawn.getShearY(), drawn.getScaleX())));
            angles.set(Math.floorMod(degrees, FULL_CIRCLE));
        }
    }
}
