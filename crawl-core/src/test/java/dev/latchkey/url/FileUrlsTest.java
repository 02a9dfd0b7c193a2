package dev.latchkey.url;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileUrlsTest {
    private static final Url FOLDER = Url.of("smb://files/hr/");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a b",
                " a ",
                "h#1",
                "100%",
                "p%20q",
                "%2e%2e",
                "a+b&c;d=e",
                "é日本😀",
                "at@x",
                "[a]",
                "a?b",
                "a\tb",
                "~$x"
            })
    void everyNameHasOneUrlAndComesBackFromIt(String name) {
        Url url = FileUrls.child(FOLDER, name, false);

        assertThat(FileUrls.namesIn(url)).containsExactly("hr", name);
        assertThat(FileUrls.isPlain(url)).isTrue();
        assertThat(Url.of(url.toString())).isEqualTo(url);
        assertThat(FileUrls.toUnc(url)).isEqualTo("\\\\files\\hr\\" + name);
        assertThat(FileUrls.fromUnc(FileUrls.toUnc(url) + "\\")).hasToString(url + "/");
    }

    @Test
    void aUrlAsItIsTypedEqualsTheListedOne() {
        assertThat(Url.of("smb://FILES:445/hr/R&D (old)/")).isEqualTo(FileUrls.child(FOLDER, "R&D (old)", true));
        assertThat(Url.of("file://localhost/a%2Bb")).hasToString("file:///a+b");
        assertThat(Url.of("https://web/a%2Bb")).hasToString("https://web/a%2Bb");
        assertThat(FileUrls.fromUnc("\\\\?\\UNC\\files\\hr\\")).isEqualTo(FOLDER);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\\\\", "C:\\hr", "files\\hr", "\\\\.\\pipe", "\\\\ann:secret@files\\hr"})
    void refusesWhatIsNoUncPath(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FileUrls.fromUnc(text))
                .withMessageNotContaining("secret");
    }
}
