package parquetfile

import (
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
)

func TestHalfFloatsAndOldTimestamps(t *testing.T) {
	for bytes, want := range map[string]string{"\x00\x3e": "1.5", "\x66\x2e": "0.1", "\x00\xc0": "-2", "\x00\x00": "0"} {
		if got := float16Text(parquet.FixedLenByteArrayValue([]byte(bytes))); got != want {
			t.Errorf("float16 %q is %s, not %s", bytes, got, want)
		}
	}
	const secondAfterMidnight, julianDay = 1_000_000_000, 2458851
	got := plainText(parquet.Int96Value(deprecated.Int96{secondAfterMidnight, 0, julianDay}))
	if got != "2020-01-02T00:00:01" {
		t.Errorf("INT96 is %s", got)
	}
}
