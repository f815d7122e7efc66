package export

import (
	"bytes"
	"os"
	"testing"

	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
)

func TestParquetIsTheSameWhetherOrNotRowGroupsAreCopied(t *testing.T) {
	const rows = 300 // more than a batch, which is how progress comes if they are read
	corpus := storetest.Create(t, storetest.Synthetic(0, rows))
	path := write(t, storetest.Open(t, corpus), "a.parquet", Options{})
	for _, c := range []struct {
		name   string
		change func()
		copied bool
	}{
		{name: "nothing", change: func() {}, copied: true},
		{name: "a damaged file", change: func() {
			data := read(t, path)
			data[100]++
			must(t, os.WriteFile(path, data, 0o600))
		}},
		{name: "a night in a later block", copied: true, change: func() {
			storetest.Add(t, corpus, store.Run{}, storetest.Synthetic(rows, 1))
			storetest.Exec(t, corpus, "UPDATE puzzle_rows SET seq = 1000000 WHERE run = 2")
			storetest.Add(t, corpus, store.Run{}, storetest.Synthetic(rows+1, 1))
		}},
		{name: "an edit", change: func() { storetest.Exec(t, corpus, "UPDATE puzzle_rows SET effort = 7 WHERE seq = 9") }},
	} {
		c.change()
		s, batches := storetest.Open(t, corpus), []int64{}
		_, err := Write(t.Context(), s, path, Options{Progress: func(n, _ int64) { batches = append(batches, n) }})
		must(t, err)
		if copied := batches[0] == rows; copied != c.copied {
			t.Errorf("after %s, the rows were counted as %v", c.name, batches)
		}
		if !bytes.Equal(read(t, path), read(t, write(t, s, "a.parquet", Options{}))) {
			t.Errorf("after %s, the file is not that of a fresh export", c.name)
		}
	}
}
