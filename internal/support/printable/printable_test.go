package printable

import "testing"

func TestControlCharactersAreSpeltOut(t *testing.T) {
	for text, want := range map[string]string{
		`é "a\b" 数独`:        `é "a\b" 数独`,
		"a\x1b[2Jb\a\r\x7f": `a\x1b[2Jb\a\r\x7f`,
		"\u009b\x9b\u202e":  `\u009b\x9b\u202e`,
		"a\n\tb":            `a\n\tb`,
	} {
		if got := String(text); got != want {
			t.Errorf("String(%q) = %q, want %q", text, got, want)
		}
	}
	if got := Lines("a\n\tb\r"); got != "a\n\tb\\r" {
		t.Errorf("Lines gave %q", got)
	}
}
