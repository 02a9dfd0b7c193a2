package dev.latchkey.extract;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordBreaksTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            <a href=1>rowing</a><a href=2>sailing</a> -> rowing sailing
            <a href=1><b>A</b></a><a href=2><b>B</b></a> -> A B
            <a href=1>etc.</a><a href=2>next</a> -> etc. next
            <a href=1>東京</a><a href=2>大阪</a> -> 東京 大阪
            read<a href=1>more</a>Welcome -> read more Welcome
            <a href=1>boats</a>available -> boats available
            <button>save</button><button>cancel</button> -> save|cancel
            <label>name</label><label>age</label>years -> name age years
            <span class=label>Place</span><span class=value>Harbour</span> -> Place Harbour
            <span>rowing</span><span>sailing</span> -> rowing sailing
            <span style="margin:2px">rowing</span><span style="margin:2px">sailing</span> -> rowing sailing
            <span class=label>Place</span>Harbour -> Place Harbour
            Inbox<span class=badge>3</span> -> Inbox 3
            <b>Place:</b>Harbour -> Place: Harbour
            <x-chip>red</x-chip><x-chip>blue</x-chip> -> red blue
            Ann<time>today</time> -> Ann today
            harbour<sup>1</sup> and quay<sup><a href=#n>b</a></sup> -> harbour 1 and quay b
            it<a href=#n><sup>2</sup></a> in 2020.<sup>3</sup> -> it 2 in 2020. 3
            <sup>1</sup>Harbours are 10<sup>3</sup> -> 1 Harbours are 10 3
            <ruby>Tokyo<rt>toukyou</rt></ruby>station -> Tokyo station
            """)
    void keepsSeparateThingsApart(String html, String text) throws Exception {
        assertThat(Pages.textOf(html)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            <b>W</b>ord <b>Java</b><i>Script</i> -> Word JavaScript
            <span class=initial>O</span>nce <span class=a>U</span><span class=b>pon</span> -> Once Upon
            <span>w</span><span>a</span><span>v</span><span>e</span> -> wave
            <span style="color:red">Rain</span><span style="color:blue">bow</span> -> Rainbow
            <span lang=EN-GB>meet</span><span class=SpellE>ing</span> -> meeting
            <span class=c1>meet</span><span class=c12>ing</span> -> meeting
            <span class=brand>boat</span>house -> boathouse
            <pre><span class=k>get</span><span class=n>Value</span></pre> -> getValue
            <code><span class=n>std:</span><span class=n>vec</span></code> -> std:vec
            H<sub>2</sub>O 21<sup>st</sup> km<sup>2</sup> <sup>14</sup>C -> H2O 21st km2 14C
            <a href=1>boat</a>s un<a href=2>safe</a> mid<a name=x></a>dle -> boats unsafe middle
            <span class=package>os.</span><span class=name>path</span> -> os.path
            <a href=1>東京</a>都に<span class=x>行</span>く -> 東京都に行く
            <a href=1>서울</a>에서 -> 서울에서
            """)
    void keepsAWordThatIsStyledInPartsWhole(String html, String text) throws Exception {
        assertThat(Pages.textOf(html)).isEqualTo(text);
    }

    @Test
    void findsRubyReadingsWithoutTearingTheirWords() throws Exception {
        Extraction page = Pages.read("""
                <nav><ruby>家<rt>いえ</ruby></nav>
                <p><ruby>漢<rp>(<rt>かん<rp>)</rp>字<rt>じ</ruby>を<ruby>書<rt>か<p>く""");

        assertThat(page.text()).isEqualTo("漢字を書\nく");
        assertThat(page.unquotedText()).isEqualTo("かんじ\nか");
    }
}
