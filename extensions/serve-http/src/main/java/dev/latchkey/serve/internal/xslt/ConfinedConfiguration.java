package dev.latchkey.serve.internal.xslt;

import java.util.Set;
import net.sf.saxon.Configuration;
import net.sf.saxon.functions.FunctionLibraryList;
import net.sf.saxon.functions.MathFunctionSet;
import net.sf.saxon.functions.registry.BuiltInFunctionSet;
import net.sf.saxon.functions.registry.ExsltCommonFunctionSet;
import net.sf.saxon.functions.registry.UseWhen30FunctionSet;
import net.sf.saxon.lib.Feature;
import net.sf.saxon.lib.ResourceResolverWrappingURIResolver;
import net.sf.saxon.ma.arrays.ArrayFunctionSet;
import net.sf.saxon.ma.map.MapFunctionSet;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;

/** A Saxon that reaches no file, server, environment variable, system property or class. Its settings alone leave ways to them. */
final class ConfinedConfiguration extends Configuration {
    /** Each runs further code, and {@code transform} can do that under a configuration of the stylesheet's own making. */
    private static final Set<String> WITHHELD = Set.of("transform", "load-xquery-module");

    private ConfinedConfiguration() {}

    static Configuration reading(Modules modules) {
        Configuration configuration = new ConfinedConfiguration();
        // This also empties the environment and the system properties, and refuses xsl:result-document an address.
        configuration.setBooleanProperty(Feature.ALLOW_EXTERNAL_FUNCTIONS, false);
        configuration.setBooleanProperty(Feature.DISABLE_XSL_EVALUATE, true);
        configuration.setConfigurationProperty(Feature.ALLOWED_PROTOCOLS, "");
        configuration.setResourceResolver(new ResourceResolverWrappingURIResolver(modules));
        configuration.setCollectionFinder((context, address) -> {
            throw new XPathException("A stylesheet cannot read the collection " + address);
        });
        return configuration;
    }

    @Override
    public BuiltInFunctionSet getXSLTFunctionSet(int version) {
        return new Functions(super.getXSLTFunctionSet(version));
    }

    @Override
    public BuiltInFunctionSet getXPathFunctionSet(int version) {
        return new Functions(super.getXPathFunctionSet(version));
    }

    @Override
    public synchronized UseWhen30FunctionSet getUseWhenFunctionLibrary(int version) {
        return new StaticFunctions(version);
    }

    /** Leaves out Saxon's own functions, of which {@code saxon:doc} opens an address without asking the resolver. */
    @Override
    protected FunctionLibraryList makeBuiltInExtensionLibraryList(int version) {
        FunctionLibraryList libraries = new FunctionLibraryList();
        libraries.addFunctionLibrary(MathFunctionSet.getInstance());
        libraries.addFunctionLibrary(MapFunctionSet.getInstance(version));
        libraries.addFunctionLibrary(ArrayFunctionSet.getInstance(version));
        libraries.addFunctionLibrary(ExsltCommonFunctionSet.getInstance());
        return libraries;
    }

    /** The address of a collation can name any class. */
    @Override
    public Object getInstance(String className) throws XPathException {
        throw new XPathException("A stylesheet cannot load the class " + className);
    }

    private static final class Functions extends BuiltInFunctionSet {
        private final BuiltInFunctionSet all;

        Functions(BuiltInFunctionSet all) {
            this.all = all;
        }

        @Override
        public @Nullable Entry getFunctionDetails(String name, int arity) {
            return WITHHELD.contains(name) ? null : all.getFunctionDetails(name, arity);
        }
    }

    /** Those that run while a stylesheet is compiled, in {@code use-when} and static variables. */
    private static final class StaticFunctions extends UseWhen30FunctionSet {
        StaticFunctions(int version) {
            super(version);
        }

        @Override
        public @Nullable Entry getFunctionDetails(String name, int arity) {
            return WITHHELD.contains(name) ? null : super.getFunctionDetails(name, arity);
        }
    }
}
