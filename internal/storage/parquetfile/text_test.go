package parquetfile

import (
	"math"
	"testing"

	"github.com/parquet-go/parquet-go"
)

func TestTimesOfDayAndMissingFloats(t *testing.T) {
	for _, test := range []struct {
		of    parquet.Type
		value parquet.Value
		want  string
	}{
		{of: parquet.Time(parquet.Microsecond).Type(), value: parquet.Int64Value(3_723_000_000), want: "01:02:03"},
		{of: parquet.Time(parquet.Millisecond).Type(), value: parquet.Int32Value(3_723_500), want: "01:02:03.5"},
		{of: parquet.DoubleType, value: parquet.DoubleValue(math.NaN()), want: ""},
	} {
		if got := textOf(test.of)(test.value); got != test.want {
			t.Errorf("%v: got %q, want %q", test.of, got, test.want)
		}
	}
}
