package chart

import (
	"encoding/xml"
	"html/template"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestScales(t *testing.T) {
	for _, test := range []struct {
		scale scale
		want  []float64
	}{
		{linearScale(0), []float64{0, 1}},
		{linearScale(3), []float64{0, 1, 2, 3}},
		{linearScale(26), []float64{0, 10, 20, 30}},
		{linearScale(10_000), []float64{0, 2000, 4000, 6000, 8000, 10_000}},
		{logScale(10, 10), []float64{10, 100}},
		{logScale(0.5, 101), []float64{0.1, 1, 10, 100, 1000}},
	} {
		if !slices.Equal(test.scale.ticks, test.want) {
			t.Errorf("got %v, want %v", test.scale.ticks, test.want)
		}
	}
}

func TestShort(t *testing.T) {
	for value, want := range map[float64]string{
		0: "0", 0.1: "0.1", 999: "999", 999.6: "1k", 12_345: "12.3k", 3_880_000: "3.88M",
	} {
		if got := Short(value); got != want {
			t.Errorf("Short(%v) = %s, want %s", value, got, want)
		}
	}
}

func TestMarksStandWhereTheirValuesSay(t *testing.T) {
	const hostile = `</title><b x="`
	axis := Axis{Title: hostile, Names: []string{hostile, "b"}, Ticks: []string{hostile, "b"}}
	series := func(values ...float64) Series { return Series{Key: Key{Name: hostile}, Values: values} }
	ranges := []Row{{Label: hostile, Value: 1, High: 10}, {Value: 100}, {}}
	for want, drawing := range map[string]template.HTML{
		`y="28.0" width="25.00%"`:                Bars([]Row{{Label: hostile, Value: 8, Text: hostile}, {Value: 2}}),
		`cx="50.00%" cy="12.0"`:                  Ranges(ranges, Short),
		`y="0.0" width="12.00%" height="150.0"`:  Columns(axis, []Series{series(1, 0), series(3, 0)}),
		`x1="25.00%" y1="200.0" x2="75.00%"`:     Lines(axis, []Series{series(1, 100), series(0, math.NaN())}),
		`x="52.50%" y="0.0" width="45.00%" heig`: Heat(axis, []int{0, 1}, []Series{series(0, 0), series(0, 5)}, "clues"),
	} {
		err := xml.Unmarshal([]byte(drawing), new(struct{}))
		if err != nil || !strings.Contains(string(drawing), want) || strings.Contains(string(drawing), "<b ") {
			t.Errorf("want %s, got %v in\n%s", want, err, drawing)
		}
	}
}
