package account

import (
	"strings"
	"testing"
)

func TestAHashCarriesItsOwnCost(t *testing.T) {
	older, salt := cost{memoryKiB: 64, passes: 1, lanes: 2}, []byte("0123456789abcdef")
	hash := encodeHash(older, salt, older.derive("crème brûlée", salt))
	for password, want := range map[string]bool{
		"crème brûlée":                   true,
		"cre\u0300me bru\u0302le\u0301e": true,
		"creme brulee":                   false,
		"":                               false,
	} {
		if got, err := passwordMatches(hash, password); got != want || err != nil {
			t.Errorf("%q: got %v, %v, want %v", password, got, err, want)
		}
	}
	for _, damaged := range []string{
		"",
		hash[1:],
		hash + "$",
		strings.Replace(hash, "t=1", "t=0", 1),
		strings.Replace(hash, "m=64", "m=99999999", 1),
	} {
		if got, err := passwordMatches(damaged, "crème brûlée"); got || err == nil {
			t.Errorf("%q: got %v, %v, want an error", damaged, got, err)
		}
	}
}

func TestHashesAreSalted(t *testing.T) {
	if first, second := hashPassword("correct horse"), hashPassword("correct horse"); first == second {
		t.Error("one password gave the same hash twice")
	}
}
