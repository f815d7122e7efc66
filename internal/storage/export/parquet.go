package export

import (
	"io"
	"strconv"

	"github.com/parquet-go/parquet-go"

	"example.com/ninefold/internal/storage/parquetfile"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
)

const (
	// A row group is held in memory until it is full.
	rowsPerGroup = 100_000
	rowsPerWrite = 512
)

type parquetRow struct {
	ID           string         `parquet:"id"`
	Puzzle       string         `parquet:"puzzle"`
	Solution     string         `parquet:"solution"`
	Clues        int32          `parquet:"clues,dict"`
	Symmetry     string         `parquet:"symmetry,dict"`
	ER           float64        `parquet:"er,dict"`
	EP           float64        `parquet:"ep,dict"`
	ED           float64        `parquet:"ed,dict"`
	Exact        bool           `parquet:"er_exact"`
	Band         string         `parquet:"band,dict"`
	Technique    string         `parquet:"technique,dict"`
	Effort       int32          `parquet:"effort"`
	RaterVersion int32          `parquet:"rater_version,dict"`
	Run          int64          `parquet:"run,dict"`
	Source       string         `parquet:"source,dict"`
	Techniques   []parquetCount `parquet:"techniques,list"`
}

type parquetCount struct {
	Technique string `parquet:"technique,dict"`
	Count     int32  `parquet:"count,dict"`
}

type parquetRowWithSteps struct {
	parquetRow
	Steps []step `parquet:"steps,list"`
}

func toParquet(e *entry) parquetRow {
	r := &e.Rating
	row := parquetRow{
		ID: e.ID.String(), Puzzle: e.Puzzle.Puzzle.String(), Solution: e.Solution.String(),
		Clues: int32(e.Puzzle.Puzzle.Clues()), Symmetry: e.Symmetry.String(),
		ER: r.ER.Float(), EP: r.EP.Float(), ED: r.ED.Float(), Exact: r.Exact,
		Band: r.Band().String(), Technique: r.Technique.String(), Effort: int32(r.Effort),
		RaterVersion: int32(e.RaterVersion), Run: e.Run, Source: e.source,
	}
	for technique, steps := range schema.Counts(r) {
		row.Techniques = append(row.Techniques, parquetCount{technique.String(), int32(steps)})
	}
	return row
}

// A parquetSink writes rows of type T.
type parquetSink[T any] struct {
	writer  *parquet.GenericWriter[T]
	convert func(*entry) T
	rows    []T
}

func newParquetSink(w io.Writer, steps bool) sink {
	if steps {
		return startParquet(w, func(e *entry) parquetRowWithSteps { return parquetRowWithSteps{toParquet(e), e.steps} })
	}
	return startParquet(w, toParquet)
}

func startParquet[T any](w io.Writer, convert func(*entry) T) *parquetSink[T] {
	return &parquetSink[T]{convert: convert, writer: parquet.NewGenericWriter[T](w,
		parquet.Compression(&parquet.Zstd),
		parquet.MaxRowsPerRowGroup(rowsPerGroup),
		parquet.KeyValueMetadata(parquetfile.VersionKey, strconv.Itoa(store.FormatVersion)),
	)}
}

func (s *parquetSink[T]) add(e *entry) error {
	if s.rows = append(s.rows, s.convert(e)); len(s.rows) < rowsPerWrite {
		return nil
	}
	return s.flush()
}

func (s *parquetSink[T]) flush() error {
	_, err := s.writer.Write(s.rows)
	s.rows = s.rows[:0]
	return err
}

func (s *parquetSink[T]) finish() error {
	if err := s.flush(); err != nil {
		return err
	}
	return s.writer.Close()
}

func (s *parquetSink[T]) close() {}
