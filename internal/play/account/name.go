package account

import (
	"unicode/utf8"

	"golang.org/x/text/secure/precis"

	"example.com/ninefold/internal/play/refusal"
)

// maxName is a name's greatest length, in characters.
const maxName = 40

// cleanName returns a name as it is shown, and the key under which it is
// unique. By RFC 8266, names that differ only in case, width, spacing or the
// encoding of accents share a key, and control characters are refused.
func cleanName(typed string) (name, key string, err error) {
	if n := utf8.RuneCountInString(typed); n == 0 || n > maxName {
		return "", "", refusal.Invalid("a username needs 1 to %d characters, and this one has %d", maxName, n)
	}
	name, err = precis.Nickname.String(typed)
	if err == nil {
		key, err = precis.Nickname.CompareKey(name)
	}
	if err != nil || key == "" || utf8.RuneCountInString(name) > maxName {
		return "", "", refusal.Invalid(
			"a username may hold up to %d letters, digits, signs and spaces, and nothing invisible", maxName)
	}
	return name, key, nil
}
