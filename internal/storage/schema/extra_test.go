package schema

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzExtra(f *testing.F) {
	f.Add("source", `a "quoted" \ <b>`+"\n")
	f.Add(`{"a":"b"}`, "é\x00")
	f.Fuzz(func(t *testing.T, name, value string) {
		for range ExtraFields(name) { // Text that is not ours must not trip it.
			continue
		}
		if !utf8.ValidString(name) || !utf8.ValidString(value) {
			return
		}
		want := []Field{{Name: name, Value: value}, {Name: value, Value: name}}
		var p Row
		err := setExtra(&p, Value{Text: EncodeExtra(want)})
		if got := slices.Collect(ExtraFields(p.Extra)); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	})
}

func TestExtraColumnsLoseNoDigit(t *testing.T) {
	for values, want := range map[string]Kind{
		"1 -20 0":                   Int64,
		"1 2.5 1e-07":               Real,
		"9007199254740993":          Int64,
		"9007199254740993 0.5":      Text,
		"1 007":                     Text,
		"1 NaN":                     Text,
		"+1":                        Text,
		strings.Repeat("123456", 9): Text,
	} {
		var gathered ExtraColumns
		var rows []Row
		for value := range strings.FieldsSeq(values) {
			rows = append(rows, Row{Extra: EncodeExtra([]Field{{Name: "x", Value: value}})})
			gathered.Add(rows[len(rows)-1].Extra)
		}
		column := gathered.Columns()[0]
		var got []string
		for i := range rows {
			got = append(got, column.Format(column.Value(&rows[i])))
		}
		if column.Kind != want || strings.Join(got, " ") != values || !column.Value(&Row{}).Null {
			t.Errorf("%s: got %q of kind %d, want kind %d", values, got, column.Kind, want)
		}
	}
}

func TestExtraColumnsGetNamesOfTheirOwn(t *testing.T) {
	var gathered ExtraColumns
	gathered.Add(`{"source":"a","rating":"b","imported_source":"c"}`)
	gathered.Add(`{"Rating":"d","steps":"e"}`)
	var got []string
	for _, column := range gathered.Columns("steps") {
		got = append(got, column.Name)
	}
	want := []string{"imported_source_2", "rating", "imported_source", "imported_Rating", "imported_steps"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnEmptyValueLeavesItsColumnInPlace(t *testing.T) {
	var x ExtraColumns
	x.Add(`{"author":"Ann","note":"new"}`)
	x.Add(`{"day":"1","author":"Bo","stars":"3","note":"old"}`)
	x.Add(`{"other":"table"}`)
	names := ""
	for _, column := range x.Columns() {
		names += column.Name + " "
	}
	if names != "day author stars note other " {
		t.Errorf("the columns are %s", names)
	}
}
