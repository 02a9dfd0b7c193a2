package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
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

    private static final int LONGEST_PLAIN_PAGE = 1024 * 1024;
    private static final int MATRIX_OPERANDS = 6;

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
            if (page.getRotation() == 0 && isPlainlyUpright(page)) {
                extraReadings += 1 - READINGS_PER_PAGE;
                continue;
            }
            TextAngles found = new TextAngles();
            found.processPage(page);
            isRotated |= found.angles.length() > 1 || (page.getRotation() != 0 && !found.angles.isEmpty());
            extraReadings += found.angles.cardinality() - READINGS_PER_PAGE;
        }
        return isRotated && extraReadings <= MOST_EXTRA_READINGS;
    }

    /** Whether the page draws no other object and sets no matrix that turns. This costs a tenth of following its operators. */
    private static boolean isPlainlyUpright(PDPage page) throws IOException {
        String content;
        try (InputStream stream = page.getContents()) {
            content = new String(stream.readNBytes(LONGEST_PLAIN_PAGE), ISO_8859_1);
        }
        for (String operator : List.of("cm", "Tm", "Do")) {
            for (int at = content.indexOf(operator); at >= 0; at = content.indexOf(operator, at + 1)) {
                boolean isOperator = at > 0 && content.charAt(at - 1) <= ' ';
                if (isOperator && (operator.equals("Do") || turns(content, at))) {
                    return false;
                }
            }
        }
        return content.length() < LONGEST_PLAIN_PAGE;
    }

    /** Of the six numbers before an operator, the first is negative or the second is not zero. */
    private static boolean turns(String content, int operator) {
        int operand = MATRIX_OPERANDS + 1;
        for (int at = operator - 1; at >= 0 && operand > 0; at--) {
            char character = content.charAt(at);
            if (character > ' ' && content.charAt(at + 1) <= ' ') {
                operand--;
            }
            if ((operand == 1 && character == '-') || (operand == 2 && character >= '1' && character <= '9')) {
                return true;
            }
        }
        return false;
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
