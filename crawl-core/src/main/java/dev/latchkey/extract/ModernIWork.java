package dev.latchkey.extract;

import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.mime.MediaType;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.parser.iwork.iwana.IWork13PackageParser;
import org.apache.tika.parser.iwork.iwana.IWork18PackageParser;
import org.xml.sax.ContentHandler;

/** Takes the files of Pages, Numbers and Keynote since 2013. Tika cannot read their text, and would give the names of their parts for it. */
final class ModernIWork implements Parser {
    @Override
    public Set<MediaType> getSupportedTypes(ParseContext context) {
        Set<MediaType> types = new HashSet<>(new IWork13PackageParser().getSupportedTypes(context));
        types.addAll(new IWork18PackageParser().getSupportedTypes(context));
        return types;
    }

    @Override
    public void parse(InputStream stream, ContentHandler handler, Metadata metadata, ParseContext context) {
        context.get(FileBody.class).markTruncated();
    }
}
