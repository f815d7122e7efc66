package records

import (
	"strings"
	"testing"
)

func TestFormats(t *testing.T) {
	for format, want := range map[Format]string{
		Text: "12 4.2 true =1+1\n3 1.0 false\n0 0 true \"a\",b c\n",
		TSV:  "n\ter\tok\tnote\n12\t4.2\ttrue\t'=1+1\n3\t1.0\tfalse\t\n0\t0\ttrue\t'\"a\",b c\n",
		CSV:  "n,er,ok,note\n12,4.2,true,'=1+1\n3,1.0,false,\n0,0,true,\"\"\"a\"\",b\nc\"\n",
		JSONL: `{"n":12,"er":4.2,"ok":true,"note":"=1+1"}` + "\n" +
			`{"n":3,"er":1.0,"ok":false,"note":""}` + "\n" +
			`{"n":0,"er":0,"ok":true,"note":"\"a\",b\nc"}` + "\n",
	} {
		e := NewEncoder(format, "n", "er", "ok", "note")
		e.Header()
		e.Int(12).Number("4.2").Bool(true).String("=1+1").End()
		e.Int(3).Number("1.0").Bool(false).String("").End()
		e.Int(0).Number("0").Bool(true).String("\"a\",b\nc").End()
		var got strings.Builder
		if err := e.Flush(&got); err != nil || got.String() != want || e.Len() != 0 {
			t.Errorf("%s: got %q, %v; want %q", format, got.String(), err, want)
		}
	}
}
